import { randomUUID } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  constants,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { Library } from '../model/library.ts';
import type { Position } from '../model/position.ts';
import { documentsByLocation } from './reporters/report.ts';
import { byteOrderMark } from './rules/byte-order-mark.ts';

const BOM = '\ufeff';

/** Writes each finding's replacement into its file, and gives the findings that it mended. */
export function applyFixes(folder: string, library: Library, diagnostics: Diagnostic[]): Diagnostic[] {
  const documents = documentsByLocation(library);
  const byFile = new Map<string, Diagnostic[]>();
  for (const diagnostic of diagnostics) {
    if (diagnostic.replacement === undefined) continue;
    const list = byFile.get(diagnostic.file) ?? [];
    byFile.set(diagnostic.file, list);
    list.push(diagnostic);
  }
  return [...byFile].flatMap(([location, fixes]) => {
    const path = realpathSync(join(folder, location));
    const saved = readFileSync(path, 'utf8');
    // It changed after it was read, perhaps just now through a symbolic link.
    if (saved.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n') !== documents.get(location)?.text) return [];
    const { text, mended } = mend(saved, fixes);
    if (text === saved) return [];
    replaceFile(path, text);
    return mended;
  });
}

/** Positions count in the text without its BOM and with any kind of line end, so no other byte moves. */
function mend(saved: string, fixes: Diagnostic[]): { text: string; mended: Diagnostic[] } {
  const first = saved.startsWith(BOM) ? BOM.length : 0;
  const lineStarts = [first, ...Array.from(saved.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  const offsetOf = ({ line, column }: Position) => (lineStarts[line - 1] ?? saved.length) + column - 1;
  const edits = fixes
    .map((fix) =>
      fix.rule === byteOrderMark.id
        ? { fix, start: 0, end: first }
        : { fix, start: offsetOf(fix), end: offsetOf(fix.end ?? fix) },
    )
    .sort((left, right) => left.start - right.start);

  const mended = [];
  let text = '';
  let done = 0;
  for (const { fix, start, end } of edits) {
    if (start < done) continue;
    text += saved.slice(done, start) + fix.replacement;
    done = end;
    mended.push(fix);
  }
  return { text: text + saved.slice(done), mended };
}

/** A full disk or an interruption leaves the old file whole. */
function replaceFile(path: string, text: string): void {
  accessSync(path, constants.W_OK);
  const draft = join(dirname(path), `.skillsite-${randomUUID()}`);
  try {
    writeFileSync(draft, text);
    chmodSync(draft, statSync(path).mode);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
