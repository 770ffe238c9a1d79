import { scanCode } from './code/scan-code.ts';
import { isPlaceholder } from './hosts.ts';
import { scanShell } from './shell/scan-shell.ts';
import type { ContextAt, Scan, Sighting } from './sighting.ts';

/** Each level reads a part of the one above it, so this also bounds how often a character is read. */
const DEEPEST = 5;

/** Gathers what the readers of one file see. */
export class Scanner {
  readonly sightings: Sighting[] = [];
  readonly #variables: Scan['variables'] = new Map();
  readonly #held: Scan['held'] = new Map();
  readonly runs: Scan['runs'] = new Map();
  isComplete = true;

  /** Gives what is seen the context that its offset in the file has. */
  within(contextAt: ContextAt, place = (offset: number) => offset, depth = 0): Scan {
    return {
      see: (kind, subject, at, particulars) => {
        const offset = place(at);
        const context = isPlaceholder({ kind, subject })
          ? 'mention'
          : (particulars?.context ?? contextAt(offset, kind));
        this.sightings.push({ ...particulars, kind, subject, offset, context });
      },
      embedded: (language, text, start, isPieced) => {
        if (depth === DEEPEST) return void (this.isComplete = false);
        const scan = this.within(contextAt, (at) => place(isPieced ? start : start + at), depth + 1);
        if (language === 'python' || language === 'javascript') scanCode(text, language, scan);
        else scanShell(text, language, scan);
      },
      hasSeen: (wanted, from, to) =>
        this.sightings
          .slice(-200)
          .some(({ kind, offset }) => kind === wanted && place(from) <= offset && offset <= place(to)),
      aside: () => this.within(() => 'mention', place, depth),
      giveUp: () => void (this.isComplete = false),
      variables: this.#variables,
      held: this.#held,
      runs: this.runs,
    };
  }
}
