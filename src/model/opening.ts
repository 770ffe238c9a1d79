import { truncate } from './text.ts';

/** The start of some prose, cut after a sentence if that keeps half of `length`, and else after a word. */
export function opening(text: string, length: number): string {
  const cut = truncate(text, length);
  if (cut === truncate(text, Infinity)) return cut;
  const sentences = /^.*(?:\p{L}{2}[)`]?[.!?](?= \p{Lu})|[。！？])/u.exec(cut)?.[0] ?? '';
  if (sentences.length >= length / 2) return sentences;
  // Text with few spaces, such as Chinese, can end anywhere.
  return cut.replace(/[,;:.(–—-]* \S{0,30}…$/, '…');
}
