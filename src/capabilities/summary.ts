import {
  CAPABILITY_KINDS,
  isCounted,
  type Capability,
  type CapabilityKind,
  type Inspection,
  type UninspectedFile,
} from '../model/capability.ts';
import { plural } from '../model/text.ts';
import { distinctCapabilities } from './compare.ts';
import { GIT_REMOTE, UNKNOWN_HOST } from './hosts.ts';
import { LISTED_IN } from './shell/packages.ts';
import { approvesAnyCommand } from './tools.ts';

interface Wording {
  /** Comes before a subject. */
  verb: string;
  ofMany(count: number): string;
}

const WORDING: Record<CapabilityKind, Wording> = {
  'runs-download': {
    verb: 'runs code that it downloads from',
    ofMany: (count) => `Runs code that it downloads from ${plural(count, 'host')}`,
  },
  'hides-content': { verb: 'hides content:', ofMany: () => 'Hides content from a reader' },
  'holds-secret': { verb: 'holds a key:', ofMany: (count) => `Holds ${plural(count, 'kind')} of key` },
  'runs-automatically': {
    verb: 'runs by itself:',
    ofMany: (count) => `Runs ${plural(count, 'command')} by itself`,
  },
  'reads-credential': {
    verb: 'reads the credential',
    ofMany: (count) => `Reads ${plural(count, 'credential')}`,
  },
  'changes-system': { verb: 'changes the system:', ofMany: () => 'Changes the system or agent settings' },
  'pre-approves': {
    verb: 'uses without asking:',
    ofMany: (count) => `Uses ${plural(count, 'tool')} without asking`,
  },
  'ships-program': { verb: 'ships the program', ofMany: (count) => `Ships ${plural(count, 'program')}` },
  'contacts-host': { verb: 'contacts', ofMany: (count) => `Contacts ${plural(count, 'host')}` },
  'installs-package': {
    verb: 'installs or runs the package',
    ofMany: (count) => `Installs or runs ${plural(count, 'package')}`,
  },
};

export const UNINSPECTED_REASONS: Record<UninspectedFile['reason'], string> = {
  binary: 'it is binary, or its text is not UTF-8',
  'too-large': 'it is too large',
  'too-complex': 'it is past a limit on nesting or length',
  unreadable: 'it could not be read',
  link: 'it is a link or submodule that is not followed',
  remote: 'it lies in another repository',
  language: 'its language is not one that is read',
  media: 'it is a picture, recording or font',
};

/** The capabilities of one kind that count, with each subject once. */
export interface SummaryLine {
  kind: CapabilityKind;
  /** Such as "Contacts 2 hosts". */
  text: string;
  capabilities: Capability[];
}

/** What follows a skill's name in a sentence, such as "contacts api.github.com". */
export function describeCapability({ kind, subject }: Pick<Capability, 'kind' | 'subject'>): string {
  if (kind === 'pre-approves' && approvesAnyCommand(subject))
    return `runs any command without asking (${subject})`;
  if (kind === 'installs-package' && subject.startsWith(LISTED_IN))
    return `installs the packages listed in ${subject.slice(LISTED_IN.length)}`;
  const isHost = kind === 'contacts-host' || kind === 'runs-download';
  return `${WORDING[kind].verb} ${isHost ? describeHost(subject) : subject}`;
}

function describeHost(subject: string): string {
  if (subject === UNKNOWN_HOST) return 'a host that is not named there';
  if (subject === GIT_REMOTE) return "a repository's git remote";
  return subject.includes(' ') ? `a ${subject}` : subject;
}

/** One line in plain words for each kind. A shell with no limits is always spelled out. */
export function summarise(inspection: Pick<Inspection, 'capabilities'>): SummaryLine[] {
  const distinct = distinctCapabilities(inspection);
  return CAPABILITY_KINDS.flatMap((kind) => {
    const all = distinct.filter((capability) => capability.kind === kind);
    const shells = kind === 'pre-approves' ? all.filter(({ subject }) => approvesAnyCommand(subject)) : [];
    const others = shells.length > 0 ? all.filter(({ subject }) => !approvesAnyCommand(subject)) : all;
    return [
      { kind, text: 'Runs any command without asking', capabilities: shells },
      { kind, text: WORDING[kind].ofMany(others.length), capabilities: others },
    ].filter(({ capabilities }) => capabilities.length > 0);
  });
}

/** The files that may do something which nobody has seen. A picture, recording or font does not run. */
export const blindSpots = ({ uninspected }: Inspection) =>
  uninspected.filter(({ reason }) => reason !== 'media');

/** Whether everything was inspected, and nothing that counts was found. */
export function onlyInstructs(inspection: Inspection): boolean {
  return !inspection.capabilities.some(isCounted) && blindSpots(inspection).length === 0;
}
