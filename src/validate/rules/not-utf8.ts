import { skillFile, withBody, withEntry } from '../example.ts';
import type { Rule } from '../rule.ts';

export const notUtf8: Rule = {
  id: 'not-utf8',
  summary: 'A Markdown file is not UTF-8.',
  reason: 'Harnesses read skills as UTF-8, so any other encoding reaches the agent garbled or not at all.',
  remedy: 'Save the file as UTF-8.',
  severity: 'error',
  failing: withEntry({
    described: 'saved as UTF-16',
    content: () => Buffer.from(`\ufeff${skillFile()}`, 'utf16le'),
  }),
  passing: withBody('Café, 部署.'),
  *checkFile({ document: { problem } }) {
    if (problem?.kind !== 'not-utf8') return;
    yield {
      message: problem.message,
      hint: problem.hint,
      span: { start: problem.offset, end: problem.offset },
    };
  },
};
