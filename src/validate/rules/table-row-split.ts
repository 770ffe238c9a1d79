import type { MarkdownDocument } from '../../model/document.ts';
import { contains, type Span } from '../../model/position.ts';
import { withBody } from '../example.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const MAY_BE_RULER = /^[ \t>|:-]+$/gm;
const CODE = /(?<![`\\])(`+)(?!`)(.{1,500}?)(?<!`)\1(?!`)/g;
const BAR = /(?<!\\)\|/;

const table = (pattern: string) =>
  withBody(`| Task | Command |\n|---|---|\n| Count | \`ls ${pattern} wc\` |`);

const cellsIn = (row: string) => row.replace(/^[\s>]*\|?|(?<!\\)\|\s*$/g, '').split(BAR).length;

/** The text is read, and not the parsed table, since a split heading makes it no table at all. */
function* splitCode({ text, fences }: MarkdownDocument): Iterable<Span> {
  let readTo = 0;
  for (const { 0: ruler, index } of text.matchAll(MAY_BE_RULER)) {
    if (index < readTo || !ruler.includes('|') || !ruler.includes('-')) continue;
    if (fences.some((fence) => contains(fence, index))) continue;
    const columns = cellsIn(ruler);
    for (let start = text.lastIndexOf('\n', index - 2) + 1; start < text.length; start = readTo) {
      readTo = text.indexOf('\n', start) + 1 || text.length + 1;
      const row = text.slice(start, readTo - 1);
      if (!row.includes('|')) break;
      const code = row.includes('`') ? [...row.matchAll(CODE)].find(([whole]) => BAR.test(whole)) : undefined;
      // With no cell to spare, the backticks may just as well be two stray ones in different cells.
      if (code && (cellsIn(row) > columns || /^`+[^|]*[^|\s]\|[^|\s]/.test(code[0])))
        yield { start: start + code.index, end: start + code.index + code[0].length };
    }
  }
}

export const tableRowSplit = defineRule({
  id: 'table-row-split',
  summary: 'A "|" inside code splits a row of a table.',
  reason:
    'GitHub and the site end the cell there, even in backticks, and drop what no longer fits in the row.',
  remedy:
    'Write it as "\\|". An agent sees that backslash, so move a command that must be exact out of the table.',
  severity: 'warning',
  failing: table('|'),
  passing: table('\\|'),
  messages: {
    split: ({ code }: { code: string }) =>
      `The "|" in ${quoted(code)} ends the cell, so the row is not shown whole.`,
  },
  *checkFile({ document }) {
    if (!/-:? *\|/.test(document.text)) return;
    for (const span of splitCode(document))
      yield { messageId: 'split', values: { code: document.text.slice(span.start, span.end) }, span };
  },
});
