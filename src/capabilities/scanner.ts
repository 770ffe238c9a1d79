import { scanCode } from './code/scan-code.ts';
import { isExampleHost } from '../model/example-hosts.ts';
import { scanShell } from './shell/scan-shell.ts';
import type { ContextAt, Scan, Sighting } from './sighting.ts';

/** Each level reads a part of the one above it, so this also bounds how often a character is read. */
const DEEPEST = 5;

/** Gathers what the scanners of one file see. */
export class Scanner {
  readonly sightings: Sighting[] = [];
  isComplete = true;

  /** Gives what is seen the context that its offset in the file has, unless it is only a mention, as an example host is. */
  within(contextAt: ContextAt, place = (offset: number) => offset, depth = 0): Scan {
    return {
      see: (kind, subject, at, context) => {
        const offset = place(at);
        const isExample = kind === 'contacts-host' && isExampleHost(subject);
        context ??= isExample ? 'mention' : contextAt(offset, kind);
        this.sightings.push({ kind, subject, offset, context });
      },
      embedded: (language, text, start, isPieced) => {
        if (depth === DEEPEST) return void (this.isComplete = false);
        const scan = this.within(contextAt, (at) => place(isPieced ? start : start + at), depth + 1);
        if (language === 'shell' || language === 'powershell')
          scanShell(text, language === 'powershell', scan);
        else scanCode(text, language === 'python', scan);
      },
      giveUp: () => void (this.isComplete = false),
    };
  }
}
