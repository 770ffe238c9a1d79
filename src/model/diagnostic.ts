import type { Position } from './position.ts';

export type Severity = 'error' | 'warning';

export interface Diagnostic extends Position {
  rule: string;
  severity: Severity;
  /** The fault. */
  message: string;
  /** The remedy. */
  hint: string;
  /** Null when the finding is about the library as a whole. */
  skill: string | null;
  /** Relative to the library. */
  file: string;
  /** Just past the fault, where it has an extent. */
  end?: Position;
  /** The other files and skills that it tells of. */
  concerns?: string[];
  /** Text that fixes the fault when put in its place. */
  replacement?: string;
  /** The finding is in a vendored skill, so `--strict` lets it pass. */
  vendored?: boolean;
  /** Set when a change is judged: whether the change brought it. */
  isNew?: boolean;
}
