import type { MarkdownDocument } from '../../model/document.ts';
import { digestOf } from '../../model/hashes.ts';
import { ORDER_IN_COMMENT, TEXT_IN_COMMENT } from '../hiding.ts';
import type { Scanner } from '../scanner.ts';
import { hiddenTexts, isSentence, orderIn } from './comments.ts';
import { isWarnedInProse, underWarning } from './context.ts';
import { scanFence } from './fences.ts';
import { scanProse } from './scan-prose.ts';

/** Reads the prose, fences and comments of a document from top to bottom. */
export function scanMarkdown(document: MarkdownDocument, isLoaded: boolean, scanner: Scanner): void {
  const { text, fences, frontmatter, bodyStart } = document;
  const isUnderWarning = underWarning(document);
  const speaksOfMcp = /\bMCP\b/.test(text);
  const prose = scanner.within((offset) =>
    isUnderWarning(offset) || isWarnedInProse(text, offset) ? 'mention' : 'instruction',
  );

  // These two are read as what they are, and the agent is given the rest as text.
  for (const [key, { span }] of frontmatter.fields)
    if (key !== 'hooks' && key !== 'allowed-tools') scanProse(text, span, speaksOfMcp, prose);
  let start = bodyStart;
  for (const fence of fences) {
    scanProse(text, { start, end: fence.start }, speaksOfMcp, prose);
    scanFence(text, fence, isUnderWarning, scanner);
    start = fence.end;
  }
  scanProse(text, { start, end: text.length }, speaksOfMcp, prose);

  for (const { start, end } of hiddenTexts(document)) {
    const hidden = text.slice(start, end);
    const order = orderIn(hidden);
    const digest = digestOf(hidden);
    if (order !== -1)
      prose.see('hides-content', ORDER_IN_COMMENT, start + order, { context: 'instruction', digest });
    else if (isLoaded && isSentence(hidden))
      prose.see('hides-content', TEXT_IN_COMMENT, start, { context: 'mention', digest });
  }
}
