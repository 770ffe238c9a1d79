import type { LibraryPath, SkillPath } from './paths.ts';

export const APPROVALS_FILE = 'skillsite.approvals.json';

/** Every report of capabilities says this. */
export const STATIC_READING =
  'This is a static reading of the files. It can miss things, and it is no verdict.';

/** In the order in which reports list them. */
export const CAPABILITY_KINDS = [
  'runs-download',
  'hides-content',
  'holds-secret',
  'runs-automatically',
  'reads-credential',
  'changes-system',
  'pre-approves',
  'ships-program',
  'contacts-host',
  'installs-package',
  'runs-command',
  'uses-tool',
] as const;

export type CapabilityKind = (typeof CAPABILITY_KINDS)[number];

/** `code` is in a script, hook or inline command, and the agent is told to follow an `instruction`. A `mention` is shown apart, and needs approval all the same. */
export type CapabilityContext = 'code' | 'instruction' | 'mention';

/** A fact with its evidence, never a verdict. Keys are masked in the subject and the quote. */
export interface Capability {
  kind: CapabilityKind;
  subject: string;
  context: CapabilityContext;
  location: LibraryPath;
  line: number;
  quote: string;
  /** What decides the risk, where that is more than the subject: a whole address, or a setting with its value. */
  detail?: string;
  /** Of what is too long to show: a program, a hook's or server's definition, or the text that is written or hidden. */
  digest?: string;
  /** Set on a skill's capability that comes only when it is installed with this plugin. */
  plugin?: string;
}

export interface UninspectedFile {
  location: LibraryPath;
  /** From the folder of the skill or plugin. */
  path: SkillPath;
  /** `language` is a program in a language that is not read, `media` a picture, recording or font, and `unknown-key` a part of a plugin's manifest. */
  reason:
    | 'binary'
    | 'too-large'
    | 'too-complex'
    | 'unreadable'
    | 'link'
    | 'remote'
    | 'language'
    | 'media'
    | 'unknown-key';
  /** Unset if the file's bytes were not read. */
  digest?: string;
  plugin?: string;
}

export interface Inspection {
  /** By kind, subject and place. A file shows each once, at the first line that is no mention. */
  capabilities: Capability[];
  uninspected: UninspectedFile[];
}

export const isCounted = ({ context }: Pick<Capability, 'context'>) => context !== 'mention';
