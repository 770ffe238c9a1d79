import { maskSecrets } from '../model/secrets.ts';
import type { MarkdownDocument } from '../model/document.ts';
import type { Position } from '../model/position.ts';

const known = new WeakMap<MarkdownDocument, number[]>();

function lineStartsOf(document: MarkdownDocument): number[] {
  const starts = known.get(document) ?? [
    0,
    ...Array.from(document.text.matchAll(/\n/g), ({ index }) => index + 1),
  ];
  known.set(document, starts);
  return starts;
}

/** As `positionAt`, but quick however many findings a file has. */
export function positionIn(document: MarkdownDocument, offset: number): Position {
  const starts = lineStartsOf(document);
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
}

export function lineOf(document: MarkdownDocument, line: number, text = document.text): string {
  const [start = Infinity, next = Infinity] = lineStartsOf(document).slice(line - 1, line + 1);
  return text.slice(start, next - 1);
}

const maskedTexts = new WeakMap<MarkdownDocument, string>();

/** A line for a report. The whole text is masked, since a private key runs over many lines. */
export function maskedLineOf(document: MarkdownDocument, line: number): string {
  const text = maskedTexts.get(document) ?? maskSecrets(document.text);
  maskedTexts.set(document, text);
  return lineOf(document, line, text);
}
