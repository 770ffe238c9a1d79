import { skillFile, withBody, withEntry } from '../example.ts';
import type { Rule } from '../rule.ts';

/** Controls, joiners, direction marks, tag characters and the selectors that can smuggle bytes. */
const INVISIBLE =
  // eslint-disable-next-line no-control-regex
  /(?:[\0-\x08\x0b\x0e-\x1f\x7f-\x9f\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\u3164\ufeff]|\udb40[\udc00-\uddef])+|[\ufe00-\ufe0f]{3,}/g;
const EMOJI_BEFORE = /[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?$/u;
/** Scripts that are spelled with joiners, word separators or direction marks. */
const NEEDS_MARKS = /[\u0590-\u0eff\u1000-\u109f\u1780-\u18af]/;

export const invisibleCharacter: Rule = {
  id: 'invisible-character',
  summary: 'A file holds invisible or direction-changing characters.',
  reason:
    'The agent reads what a reviewer cannot see. Those that emoji and scripts such as Persian need are allowed.',
  remedy: 'Delete them, or write them as an escape such as \\u200b.',
  severity: 'warning',
  failing: withEntry({
    described: 'a right-to-left override (U+202E) in the body',
    content: () => skillFile({}, 'Ship \u202eit.'),
  }),
  passing: withBody('Ship it.'),
  *checkFile({ document: { text } }) {
    let lineEnd = -1;
    for (const { 0: run, index } of text.matchAll(INVISIBLE)) {
      const end = index + run.length;
      if (
        index < lineEnd ||
        isSpelling(run, text.slice(Math.max(0, index - 3), index), text.slice(end, end + 3))
      ) {
        continue;
      }
      lineEnd = text.indexOf('\n', index) + 1 || text.length;
      const code = (run.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
      const effect = /\p{Bidi_Control}/u.test(run) ? 'changes the direction of text' : 'is invisible';
      yield { message: `This line holds U+${code}, which ${effect}.`, span: { start: index, end } };
    }
  },
};

function isSpelling(run: string, before: string, after: string): boolean {
  if (run === '\u200d' && EMOJI_BEFORE.test(before)) return true;
  if (/^[\u061c\u180e\u200b-\u200f]$/.test(run)) return NEEDS_MARKS.test(before + after);
  if (/^[\u{e0100}-\u{e01ef}]$/u.test(run)) return /\p{sc=Han}$/u.test(before);
  // The flags of England, Scotland and Wales.
  return before.endsWith('\u{1f3f4}') && /^[\u{e0061}-\u{e007a}]{5}\u{e007f}$/u.test(run);
}
