import type { Capability, CapabilityContext, CapabilityKind } from '../model/capability.ts';
import type { Language } from '../model/scripts.ts';

export type Particulars = Partial<Pick<Capability, 'context' | 'detail' | 'digest'>>;

/** A capability as a reader sees it, at an offset of its file. */
export interface Sighting extends Particulars {
  kind: CapabilityKind;
  subject: string;
  offset: number;
  context: CapabilityContext;
}

/** What running some text would amount to. */
export type Payload = Pick<Capability, 'kind' | 'subject' | 'detail'>;

/** Where the readers of one file report. Code nests, as Python in a shell script in a fence, so each part gets its own. */
export interface Scan {
  see(kind: CapabilityKind, subject: string, offset: number, particulars?: Particulars): void;
  /** Reads a part in its own language. `offset` is where it starts, and stands for all of one that was pieced together. */
  embedded(language: ReadLanguage, text: string, offset: number, isPieced?: boolean): void;
  /** Whether one of this kind was lately seen between these offsets. */
  hasSeen(kind: CapabilityKind, from: number, to: number): boolean;
  /** The same, but all that it sees is a mention. */
  aside: () => Scan;
  /** Records that a limit or a fault stopped the reading. */
  giveUp(): void;
  /** The shell's variables, and its functions as `name()`. Like what is held, they last for the file, since one fence goes on from another. */
  variables: Map<string, string>;
  /** What was downloaded or decoded, by the name of a file or by `${NAME}`. */
  held: Map<string, Payload>;
  /** The names of the files that are run, with the language that each is run as. */
  runs: Map<string, Language>;
}

export type ContextAt = (offset: number, kind: CapabilityKind) => CapabilityContext;

/** `unlabelled` may be shell, PowerShell or no code at all. */
export type ReadLanguage = 'shell' | 'powershell' | 'unlabelled' | 'python' | 'javascript';
