import type { CapabilityKind } from '../model/capability.ts';
import type { Layer } from '../model/skill.ts';
import type { TokenCost } from '../model/tokens.ts';
import type { Passage } from './changed-words.ts';

/** Changes that let an agent do more, or tell it less of what it must not do. Reports show them first, in this order. */
export const REVIEW_KINDS = [
  'gate-changed',
  'capability-added',
  'script-added',
  'tool-added',
  'guardrail-removed',
  'hook-added',
  'server-added',
  'command-added',
  'restriction-removed',
  'source-changed',
  'hook-changed',
  'server-changed',
  'script-changed',
  'guardrail-changed',
] as const;

export type ChangeKind =
  | (typeof REVIEW_KINDS)[number]
  | 'description-changed'
  | 'field-changed'
  | 'collection-gained'
  | 'collection-lost'
  | 'approvals-changed'
  | 'moved'
  | 'override-added'
  | 'override-removed'
  | 'script-removed'
  | 'tool-narrowed'
  | 'tool-removed'
  | 'hook-removed'
  | 'server-removed'
  | 'part-added'
  | 'part-changed'
  | 'part-removed'
  | 'skill-added'
  | 'skill-removed'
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
  /** For `capability-added`, whose `after` is the quote: its kind, and where in the library it stands. */
  capability?: CapabilityKind;
  detail?: string;
  mention?: true;
  file?: string;
  line?: number;
}

export type ReviewedChange = Change & { review: boolean };

export interface FileChange {
  /** Within the skill or plugin. */
  path: string;
  status: 'added' | 'changed' | 'removed';
  /** On an added file, the removed one that had the same content. */
  movedFrom?: string;
  /** On a changed text, where its words differ, with keys masked. Frontmatter has changes of its own. */
  passages?: Passage[];
}

export interface SkillDiff {
  name: string;
  status: 'added' | 'removed' | 'renamed' | 'changed';
  previousName: string | null;
  path: string;
  layer: Layer;
  plugins: string[];
  /** Set on a vendored skill that shares its name. */
  source?: string;
  /** The path of the library's own skill that hides this vendored one. */
  overriddenBy: string | null;
  /** The path of the patch on this vendored skill. */
  patch: string | null;
  changes: ReviewedChange[];
  files: FileChange[];
  /** How much each cost grew. */
  tokens: TokenCost;
}

export interface PluginDiff extends Pick<
  SkillDiff,
  'name' | 'status' | 'previousName' | 'changes' | 'files'
> {
  /** Set for a plugin that is not in the library: the source whose vendored skills belong to it. */
  source?: string;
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
  /** Of the config, the collections, the marketplaces and the approvals. */
  settings: ReviewedChange[];
  pins: PinDiff[];
  skills: SkillDiff[];
  plugins: PluginDiff[];
  tokens: { before: TokenCost; after: TokenCost };
}

/** The diff of two empty libraries. As text or Markdown it reads like that of any two equal ones. */
export function emptyDiff(): LibraryDiff {
  const none = { always: 0, onUse: 0, onDemand: 0 };
  const summary = { added: 0, removed: 0, renamed: 0, changed: 0, review: 0 };
  return {
    version: 1,
    summary,
    settings: [],
    pins: [],
    skills: [],
    plugins: [],
    tokens: { before: none, after: none },
  };
}

/** The diff with these plugins too, and with its summary counted again. */
export function summarised(diff: Omit<LibraryDiff, 'summary'>, more: PluginDiff[] = []): LibraryDiff {
  const { version, settings, pins, skills, tokens } = diff;
  const plugins = [...diff.plugins, ...more];
  const count = (status: SkillDiff['status']) => skills.filter((skill) => skill.status === status).length;
  const review = [...skills, ...plugins, { changes: settings }]
    .flatMap(({ changes }) => changes)
    .filter((change) => change.review).length;
  const summary = {
    added: count('added'),
    removed: count('removed'),
    renamed: count('renamed'),
    changed: count('changed'),
    review,
  };
  return { version, summary, settings, pins, skills, plugins, tokens };
}
