import { posix } from 'node:path';
import { identityOf, type Finding } from '../../model/finding.ts';
import { sha256 } from '../../model/hashes.ts';

/** Returns a function that gives each finding an id that is unique. Hosts store these, and reopen an alert when one changes. */
export function fingerprinter(prefix: string): (finding: Finding) => string {
  const repeats = new Map<string, number>();
  return (finding) => {
    const key = identityOf({ ...finding, location: posix.join(prefix, finding.location) });
    const count = (repeats.get(key) ?? 0) + 1;
    repeats.set(key, count);
    return sha256(`${key}\0${count}`).slice(0, 32);
  };
}
