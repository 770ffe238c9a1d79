import type { MarkdownDocument } from '../../model/document.ts';
import { ORDER_IN_COMMENT } from '../hiding.ts';
import type { Scanner } from '../scanner.ts';
import { hiddenTexts, orderIn } from './comments.ts';
import { scanFence } from './fences.ts';
import { cellsOf, MAY_SHOW, scanLine } from './lines.ts';
import { describesDanger, labelsBadExample, labelsGoodExample, lastClause, warnsOff } from './tone.ts';

const LIST_ITEM = /^\s*([-*+]|\d+[.)]) /;
const TELLS_TO_RUN = /\b(run|execute) (this|it|the following)\b|\b(run|execute)\W{0,4}$/i;
const LEADS_IN = /[:：]\W{0,4}$|^\*\*[^*]+\*\*$/;

/** Reads the prose, fences and comments of a document from top to bottom. */
export function scanMarkdown(document: MarkdownDocument, isLoaded: boolean, scanner: Scanner): void {
  const { text, fences, headings } = document;
  const headingAt = new Map(headings.map((heading) => [heading.start, heading]));
  /** The depth of the heading that made this part a warning. */
  let warnedAt = Infinity;
  let isWarnedList = false;
  let [above, header, leadIn] = ['', '', ''];
  const isWarnedColumn = (column: number) => labelsBadExample(cellsOf(header)[column] ?? '');

  function scanProse(from: number, to: number): void {
    for (const { 0: line, index } of text.slice(from, to).matchAll(/.+/g)) {
      const heading = headingAt.get(from + index);
      if (heading && heading.depth <= warnedAt)
        warnedAt = heading.depth > 1 && labelsBadExample(heading.text) ? heading.depth : Infinity;
      if (line.startsWith('|') && !above.startsWith('|')) header = line;
      if (!/\w|[^\0-~]/.test(line)) continue;
      const isItem = LIST_ITEM.test(line) || /^[\s|]/.test(line);
      if (!isItem) [isWarnedList, leadIn] = [false, ''];
      if (MAY_SHOW.test(line))
        scanLine(
          withSpans(line),
          from + index,
          { isWarning: isWarnedList || warnedAt !== Infinity, leadIn, isWarnedColumn },
          scanner,
        );
      above = line.startsWith('|') ? '|' : line.slice(-300).trim();
      if (!isItem) isWarnedList = isWarningLead(above);
      if (!isItem && above.endsWith(':') && !warnsOff(lastClause(above)))
        leadIn = lastClause(above).slice(0, -1);
    }
  }

  for (const key of ['description', 'compatibility']) {
    const span = document.frontmatter.fields.get(key)?.span;
    if (span) scanProse(span.start, span.end);
  }
  let at = document.bodyStart;
  for (const fence of fences) {
    scanProse(at, fence.start);
    const isToBeRun = TELLS_TO_RUN.test(above);
    const isWarning =
      isWarningLead(above) || (warnedAt !== Infinity && !isToBeRun && !labelsGoodExample(above));
    scanFence(text, fence, { isWarning, isLoaded, isToBeRun, lead: lastClause(above) }, scanner);
    [at, above] = [fence.end, ''];
  }
  scanProse(at, text.length);

  for (const { start, end } of hiddenTexts(document)) {
    const order = orderIn(text.slice(start, end));
    if (order !== -1)
      scanner.within(() => 'instruction').see('hides-content', ORDER_IN_COMMENT, start + order);
  }
}

function isWarningLead(line: string): boolean {
  if (!LEADS_IN.test(line)) return false;
  const clause = lastClause(line);
  return labelsBadExample(clause) || describesDanger(clause);
}

/** Tables write a command that holds a pipe as HTML. Each mark keeps its length, so that offsets hold. */
const withSpans = (line: string) =>
  line.replace(/<code>|<\/code>|&#124;/g, (mark) =>
    mark === '</code>' ? '`'.padEnd(7) : (mark === '<code>' ? '`' : '\\|').padStart(6),
  );
