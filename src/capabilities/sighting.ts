import type { CapabilityContext, CapabilityKind } from '../model/capability.ts';

/** A capability as a scanner sees it, at an offset of its file. */
export interface Sighting {
  kind: CapabilityKind;
  subject: string;
  offset: number;
  context: CapabilityContext;
}

/** Where the scanners of one file report. Code nests, as Python in a shell script in a fence, so each part gets its own. */
export interface Scan {
  see(kind: CapabilityKind, subject: string, offset: number, context?: CapabilityContext): void;
  /** Scans a part in its own language. `offset` is where it starts, and stands for all of one that was pieced together. */
  embedded(language: ReadLanguage, text: string, offset: number, isPieced?: boolean): void;
  /** Records that a limit stopped the reading. */
  giveUp(): void;
}

export type ContextAt = (offset: number, kind: CapabilityKind) => CapabilityContext;

export type ReadLanguage = 'shell' | 'powershell' | 'python' | 'javascript';
