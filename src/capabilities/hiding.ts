import type { Payload } from './sighting.ts';

export const ENCODED: Payload = { kind: 'hides-content', subject: 'encoded payload that is run' };
export const INVISIBLE_CHARACTERS = 'invisible characters';
export const ORDER_IN_COMMENT = 'order in a comment';
export const TEXT_IN_COMMENT = 'text in a comment';

/** Controls, joiners, direction marks, tag characters and the selectors that can smuggle bytes. */
const INVISIBLE =
  // eslint-disable-next-line no-control-regex
  /(?:[\0-\x08\x0b\x0e-\x1f\x7f-\x9f\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\u3164\ufeff]|\udb40[\udc00-\uddef])+|[\ufe00-\ufe0f]{3,}/g;
export const HIDES_TEXT = /[\p{Bidi_Control}\u{e0000}-\u{e007f}]/u;
const EMOJI_BEFORE = /[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?$/u;
/** Scripts that are spelled with joiners, word separators or direction marks. */
const NEEDS_MARKS = /[\u0590-\u0eff\u1000-\u109f\u1780-\u18af]/;

/** Each run of characters that a reader cannot see, but for those that emoji and some writing systems need. */
export function invisibleRuns(text: string): RegExpExecArray[] {
  return [...text.matchAll(INVISIBLE)].filter(({ 0: run, index }) => {
    const end = index + run.length;
    return !isSpelling(run, text.slice(Math.max(0, index - 3), index), text.slice(end, end + 3));
  });
}

function isSpelling(run: string, before: string, after: string): boolean {
  // It lets a fence be shown inside a fence, which deleting it would break.
  if (run === '\u200b' && after === '```') return true;
  if (run === '\u200d' && EMOJI_BEFORE.test(before)) return true;
  if (/^[\u061c\u180e\u200b-\u200f]$/.test(run)) return NEEDS_MARKS.test(before + after);
  if (/^[\u{e0100}-\u{e01ef}]$/u.test(run)) return /\p{sc=Han}$/u.test(before);
  // The flags of England, Scotland and Wales.
  return before.endsWith('\u{1f3f4}') && /^[\u{e0061}-\u{e007a}]{5}\u{e007f}$/u.test(run);
}
