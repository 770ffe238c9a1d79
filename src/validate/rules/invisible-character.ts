import { count } from '../../model/messages.ts';
import { skillFile, withBody, withEntry } from '../example.ts';
import { defineRule } from '../rule.ts';

/** Controls, joiners, direction marks, tag characters and the selectors that can smuggle bytes. */
const INVISIBLE =
  // eslint-disable-next-line no-control-regex
  /(?:[\0-\x08\x0b\x0e-\x1f\x7f-\x9f\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\u3164\ufeff]|\udb40[\udc00-\uddef])+|[\ufe00-\ufe0f]{3,}/g;
const HIDES_TEXT = /[\p{Bidi_Control}\u{e0000}-\u{e007f}]/u;
const EMOJI_BEFORE = /[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?$/u;
/** Scripts that are spelled with joiners, word separators or direction marks. */
const NEEDS_MARKS = /[\u0590-\u0eff\u1000-\u109f\u1780-\u18af]/;

export const invisibleCharacter = defineRule({
  id: 'invisible-character',
  summary: 'A Markdown file holds invisible or direction-changing characters.',
  reason:
    'The agent reads what a reviewer cannot see. Those that emoji and scripts such as Persian need are allowed.',
  remedy: 'Delete them, or write them as an escape such as \\u200b.',
  severity: 'warning',
  failing: withEntry({
    described: 'a right-to-left override (U+202E) in the body',
    content: () => skillFile({}, 'Ship \u202eit.'),
  }),
  passing: withBody('Ship it.'),
  messages: {
    found: ({ code, turns, others }: { code: string; turns: boolean; others?: number }) => {
      const effect = turns ? 'changes the direction of text' : 'is invisible';
      const more = others === undefined ? '' : ` The file has ${count(others, 'more such place')}.`;
      return `This line holds U+${code}, which ${effect}.${more}`;
    },
  },
  *checkFile({ document }, _, { isSilenced }) {
    const { text } = document;
    const runs = [...text.matchAll(INVISIBLE)].filter(({ 0: run, index }) => {
      const end = index + run.length;
      const isMeant = isSpelling(run, text.slice(Math.max(0, index - 3), index), text.slice(end, end + 3));
      return !isMeant && !isSilenced(document, this.id, index);
    });
    // One finding stands for the file, and points at the gravest place.
    const worst = runs.find(([run]) => HIDES_TEXT.test(run)) ?? runs[0];
    if (!worst) return;
    const { 0: run, index } = worst;
    const code = (run.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    yield {
      messageId: 'found',
      values: { code, turns: /^\p{Bidi_Control}/u.test(run), others: runs.length - 1 || undefined },
      span: { start: index, end: index + run.length },
    };
  },
});

function isSpelling(run: string, before: string, after: string): boolean {
  // It lets a fence be shown inside a fence, which deleting it would break.
  if (run === '\u200b' && after === '```') return true;
  if (run === '\u200d' && EMOJI_BEFORE.test(before)) return true;
  if (/^[\u061c\u180e\u200b-\u200f]$/.test(run)) return NEEDS_MARKS.test(before + after);
  if (/^[\u{e0100}-\u{e01ef}]$/u.test(run)) return /\p{sc=Han}$/u.test(before);
  // The flags of England, Scotland and Wales.
  return before.endsWith('\u{1f3f4}') && /^[\u{e0061}-\u{e007a}]{5}\u{e007f}$/u.test(run);
}
