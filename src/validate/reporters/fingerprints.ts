import type { Diagnostic } from '../../model/diagnostic.ts';
import { sha256 } from '../../model/hashes.ts';
import { wordingOf } from '../wording.ts';
import { repositoryPath, type Report } from './report.ts';

/** Returns a function that gives each finding an id that is unique, and that stays when lines move. */
export function fingerprinter(report: Report): (diagnostic: Diagnostic) => string {
  const repeats = new Map<string, number>();
  return (diagnostic) => {
    const key = [diagnostic.rule, repositoryPath(report, diagnostic), wordingOf(diagnostic)].join('\0');
    const count = (repeats.get(key) ?? 0) + 1;
    repeats.set(key, count);
    return sha256(`${key}\0${count}`).slice(0, 32);
  };
}
