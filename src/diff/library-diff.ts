import type { CapabilityKind } from '../model/capability.ts';
import type { Layer } from '../model/skill.ts';
import type { TokenCost } from '../model/tokens.ts';
import type { Passage } from './changed-words.ts';

/** Changes that let an agent do more, or tell it less of what it must not do. Reports show them first, in this order. */
export const REVIEW_LABELS = {
  'gate-changed': 'what needs approval changed',
  'capability-added': 'now',
  'script-added': 'new script',
  'tool-added': 'allowed-tools widened by',
  'guardrail-removed': 'guardrail removed',
  'hook-added': 'new hook',
  'server-added': 'new server',
  'command-added': 'new inline command',
  'restriction-removed': 'restriction removed',
  'source-changed': 'comes from',
  'hook-changed': 'other settings for the hook',
  'server-changed': 'other settings for the server',
  'script-changed': 'script changed',
  'guardrail-changed': 'guardrail reworded',
};

export const LABELS = {
  ...REVIEW_LABELS,
  'approvals-changed': 'approvals changed in',
  'collection-gained': 'joined the collection',
  'collection-lost': 'left the collection',
  'server-removed': 'server removed',
  'part-added': 'new agent or command',
  'part-changed': 'agent or command edited',
  'part-removed': 'agent or command removed',
  'skill-added': 'now has the skill',
  'skill-removed': 'no longer has the skill',
  'script-removed': 'script removed',
  'tool-narrowed': 'allowed-tools narrowed',
  'tool-removed': 'allowed-tools no longer has',
  'guardrail-added': 'guardrail added',
  'hook-removed': 'hook removed',
  'command-removed': 'inline command removed',
  'restriction-added': 'restriction added',
  'description-changed': 'description',
  'field-changed': 'field',
  moved: 'moved',
  'override-added': 'now overridden',
  'override-removed': 'no longer overridden',
  'section-added': 'section added',
  'section-changed': 'section edited',
  'section-removed': 'section removed',
};

export type ChangeKind = keyof typeof LABELS;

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
