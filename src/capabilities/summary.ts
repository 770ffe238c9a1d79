import {
  CAPABILITY_KINDS,
  isCounted,
  type Capability,
  type CapabilityKind,
  type Inspection,
  type UninspectedFile,
} from '../model/capability.ts';
import { plural } from '../model/text.ts';
import { distinct } from './compare.ts';
import { GIT_REMOTE, UNKNOWN_HOST } from './hosts.ts';
import { LISTED_IN } from './clients.ts';
import { approvesAnyCommand } from './sensitive.ts';

interface Wording {
  /** Comes before a subject. */
  verb: string;
  ofMany(count: number): string;
}

const WORDING: Record<CapabilityKind, Wording> = {
  'runs-download': {
    verb: 'runs code that it downloads from',
    ofMany: (count) => `Runs code that it downloads from ${plural(count, 'address', 'addresses')}`,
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
  'runs-command': { verb: 'runs the command', ofMany: (count) => `Runs ${plural(count, 'other command')}` },
  'uses-tool': {
    verb: 'uses the tool',
    ofMany: (count) => `Uses ${plural(count, 'tool or MCP server', 'tools or MCP servers')}`,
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
  'unknown-key': 'what this key does is not known',
};

/** The capabilities of one kind that are no mentions, each once. */
export interface SummaryLine {
  kind: CapabilityKind;
  /** Such as "Contacts 2 hosts". */
  text: string;
  capabilities: Capability[];
}

/** The most exact name of what a capability is about. */
export const shownAs = ({
  kind,
  subject,
  detail = subject,
}: Pick<Capability, 'kind' | 'subject' | 'detail'>) =>
  kind === 'hides-content' && detail !== subject ? `${subject} (${detail})` : detail;

/** What follows a skill's name in a sentence, such as "contacts api.github.com". */
export function describeCapability(capability: Pick<Capability, 'kind' | 'subject' | 'detail'>): string {
  const { kind, subject, detail } = capability;
  if (detail && !(kind === 'runs-download' && subject === UNKNOWN_HOST))
    return `${WORDING[kind].verb} ${shownAs(capability)}`;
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
  const counted = distinct(inspection.capabilities.filter(isCounted), describeCapability);
  return CAPABILITY_KINDS.flatMap((kind) => {
    const all = counted.filter((capability) => capability.kind === kind);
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

/** Whether all that there is to review stands in a manifest, so that `approve` needs no option to record it. */
export const isDeclared = (reason: UninspectedFile['reason']) =>
  reason === 'unknown-key' || reason === 'remote';

/** Whether everything was inspected and nothing was found, not even in a mention, whose wording could deceive. */
export function onlyInstructs(inspection: Inspection): boolean {
  return inspection.capabilities.length === 0 && blindSpots(inspection).length === 0;
}

/** What is to say of a part that has no line of its own. */
export function nothingFoundIn(own: Inspection, whole: Inspection): string {
  if (onlyInstructs(whole)) return 'It only instructs: no program, command or tool was found.';
  if (blindSpots(own).length > 0) return 'Nothing was found in the files that were inspected.';
  return own.capabilities.length > 0
    ? 'All that was found in it is only mentioned.'
    : 'Nothing was found in its own files.';
}

/** What a skill has by itself, and then what each of its plugins brings. */
export function byOrigin({ capabilities, uninspected }: Inspection): (Inspection & { title?: string })[] {
  const plugins = new Set([undefined, ...[...capabilities, ...uninspected].map(({ plugin }) => plugin)]);
  return [...plugins].map((name) => ({
    title: name && `When installed with the plugin ${name}`,
    capabilities: capabilities.filter(({ plugin }) => plugin === name),
    uninspected: uninspected.filter(({ plugin }) => plugin === name),
  }));
}

/** The mentions of what is nowhere ordered, each once. */
export const mentionsIn = ({ capabilities }: Inspection) =>
  distinct(capabilities, describeCapability).filter((one) => !isCounted(one));
