import type { Layer } from '../model/skill.ts';
import type { TokenCost } from '../model/tokens.ts';

/** Changes that let an agent do more, or tell it less of what it must not do. Reports show them first, in this order. */
export const REVIEW_KINDS = [
  'script-added',
  'tool-added',
  'guardrail-removed',
  'hook-added',
  'command-added',
  'restriction-removed',
  'script-changed',
  'guardrail-changed',
] as const;

export type ChangeKind =
  | (typeof REVIEW_KINDS)[number]
  | 'description-changed'
  | 'field-changed'
  | 'moved'
  | 'override-added'
  | 'override-removed'
  | 'script-removed'
  | 'tool-narrowed'
  | 'tool-removed'
  | 'hook-removed'
  | 'command-removed'
  | 'restriction-added'
  | 'guardrail-added'
  | 'section-added'
  | 'section-changed'
  | 'section-removed';

export interface Change {
  kind: ChangeKind;
  /** The frontmatter key, section heading or script that changed. */
  subject?: string;
  before?: string;
  after?: string;
}

export interface FileChange {
  /** Within the skill. */
  path: string;
  status: 'added' | 'changed' | 'removed';
}

export interface SkillDiff {
  name: string;
  status: 'added' | 'removed' | 'renamed' | 'changed';
  previousName: string | null;
  path: string;
  layer: Layer;
  /** The path of the library's own skill that hides this vendored one. */
  overriddenBy: string | null;
  /** The path of the patch on this vendored skill. */
  patch: string | null;
  changes: (Change & { review: boolean })[];
  files: FileChange[];
  /** How much each cost grew. */
  tokens: TokenCost;
}

export interface PinDiff {
  source: string;
  /** Null where the source is new. */
  before: { origin: string; pin: string } | null;
  /** Null where the source is gone. */
  after: { origin: string; pin: string } | null;
  licenseChanged: boolean;
}

/** Printed as it is by `--format json`. */
export interface LibraryDiff {
  version: 1;
  summary: Record<SkillDiff['status'] | 'review', number>;
  pins: PinDiff[];
  skills: SkillDiff[];
  tokens: { before: TokenCost; after: TokenCost };
}

/** The diff of two empty libraries. As text or Markdown it reads like that of any two equal ones. */
export function emptyDiff(): LibraryDiff {
  const none = { always: 0, onUse: 0, onDemand: 0 };
  const summary = { added: 0, removed: 0, renamed: 0, changed: 0, review: 0 };
  return { version: 1, summary, pins: [], skills: [], tokens: { before: none, after: none } };
}
