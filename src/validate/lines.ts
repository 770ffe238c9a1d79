import { oncePer } from '../model/lazy.ts';
import { maskSecrets } from '../model/secrets.ts';
import type { MarkdownDocument } from '../model/document.ts';
import type { Position } from '../model/position.ts';

const lineStartsOf = oncePer(({ text }: MarkdownDocument) => [
  0,
  ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1),
]);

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

const maskedTextOf = oncePer(({ text }: MarkdownDocument) => maskSecrets(text));

/** A line for a report. The whole text is masked, since a private key runs over many lines. */
export const maskedLineOf = (document: MarkdownDocument, line: number) =>
  lineOf(document, line, maskedTextOf(document));
