import { HIDES_TEXT, invisibleRuns } from '../../capabilities/hiding.ts';
import { count } from '../../model/messages.ts';
import { skillFile, withBody, withEntry } from '../example.ts';
import { defineRule } from '../rule.ts';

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
    const runs = invisibleRuns(document.text).filter(({ index }) => !isSilenced(document, this.id, index));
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
