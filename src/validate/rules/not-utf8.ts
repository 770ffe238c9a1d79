import { skillFile, withBody, withEntry } from '../example.ts';
import { defineRule } from '../rule.ts';

export const notUtf8 = defineRule({
  id: 'not-utf8',
  summary: 'A Markdown file is not UTF-8.',
  reason: 'Agents read skills as UTF-8, so any other encoding reaches the model garbled or not at all.',
  remedy: 'Save the file as UTF-8.',
  severity: 'error',
  failing: withEntry({
    described: 'saved as UTF-16',
    content: () => Buffer.from(`\ufeff${skillFile()}`, 'utf16le'),
  }),
  passing: withBody('Café, 部署.'),
  messages: {
    encoding: { message: 'The file is not UTF-8.', hint: 'Save it as UTF-8.' },
  },
  *checkFile({ document: { problem } }) {
    if (problem?.kind === 'not-utf8') yield { messageId: 'encoding', span: { start: 0, end: 0 } };
  },
});
