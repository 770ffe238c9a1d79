import { posix } from 'node:path';
import type { Finding } from '../../model/finding.ts';
import { sha256 } from '../../model/hashes.ts';
import { withoutCounts } from '../../model/messages.ts';
import { diagnosticOf } from '../diagnostic.ts';

/**
 * Returns a function that gives each finding an id that is unique, and that stays when lines move or counts change.
 * Hosts have stored ids made from the message, so rewording one reopens its alerts.
 */
export function fingerprinter(prefix: string): (finding: Finding) => string {
  const repeats = new Map<string, number>();
  return (finding) => {
    const { rule, file, message } = diagnosticOf(withoutCounts(finding));
    const key = [rule, posix.join(prefix, file), message].join('\0');
    const count = (repeats.get(key) ?? 0) + 1;
    repeats.set(key, count);
    return sha256(`${key}\0${count}`).slice(0, 32);
  };
}
