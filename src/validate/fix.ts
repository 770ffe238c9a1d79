import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { replaceFile } from '../files/replace-file.ts';
import { internalMarkOf } from '../library/read/internal-mark.ts';
import { readHead } from '../markdown/read-document.ts';
import type { FrontmatterField, MarkdownDocument } from '../model/document.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { Library } from '../model/library.ts';
import type { Position } from '../model/position.ts';
import { LOCK_FILE, UPSTREAM_FOLDER } from '../pins/layout.ts';
import { positionIn } from './lines.ts';
import { documentsByLocation } from './reporters/report.ts';
import { byteOrderMark } from './rules/byte-order-mark.ts';

const BOM = '\ufeff';

type Fields = ReadonlyMap<string, FrontmatterField>;

/** Writes each finding's replacement into its file, and gives the findings that it fixed. */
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
    const document = documents.get(location);
    if (!document || isVendored(path)) return [];
    const saved = readFileSync(path, 'utf8');
    // It changed after it was read, perhaps just now through a symbolic link.
    if (saved.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n') !== document.text) return [];
    const { text, fixed } = withFixes(saved, fixes);
    if (text === saved || !keepsMeaning(document, text, fixed)) return [];
    replaceFile(path, text);
    return fixed;
  });
}

/** Positions count in the text without its BOM and with any kind of line end, so no other byte moves. */
function withFixes(saved: string, fixes: Diagnostic[]): { text: string; fixed: Diagnostic[] } {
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

  const [lineEnd = '\n'] = /\r\n?|\n/.exec(saved) ?? [];
  const fixed = [];
  let text = '';
  let done = 0;
  for (const { fix, start, end } of edits) {
    if (start < done) continue;
    text += saved.slice(done, start) + (fix.replacement ?? '').replaceAll('\n', lineEnd);
    done = end;
    fixed.push(fix);
  }
  return { text: text + saved.slice(done), fixed };
}

/** An edit there would break the lock, whichever link or library it is reached through. */
function isVendored(path: string): boolean {
  const parent = dirname(path);
  if (parent === path) return false;
  return (basename(path) === UPSTREAM_FOLDER && existsSync(join(parent, LOCK_FILE))) || isVendored(parent);
}

/** Whether the frontmatter has the same keys and internal mark, and the same values wherever no fix lies. */
function keepsMeaning(before: MarkdownDocument, text: string, fixes: Diagnostic[]): boolean {
  const after = readHead(Buffer.from(text));
  const lineOf = (offset: number) => positionIn(before, offset).line;
  function isSame(old: Fields = new Map(), now: Fields = new Map()): boolean {
    if (!isDeepStrictEqual([...old.keys()], [...now.keys()])) return false;
    return [...old].every(([name, { fields, typed, key, span }]) => {
      const field = now.get(name);
      const isFixed = fixes.some(({ line }) => line === lineOf(key.start) || line === lineOf(span.start));
      return isFixed || (fields ? isSame(fields, field?.fields) : isDeepStrictEqual(typed, field?.typed));
    });
  }
  return (
    isSame(before.frontmatter.fields, after.frontmatter.fields) &&
    Boolean(internalMarkOf(before)) === Boolean(internalMarkOf(after))
  );
}
