import { limits } from '../../model/limits.ts';
import { skillFile, withEntry } from '../example.ts';
import type { Rule } from '../rule.ts';

const nestedQuotes = (depth: number) =>
  withEntry({
    described: `quotes nested ${depth} deep`,
    content: () => skillFile({}, `${'>'.repeat(depth)} Deep.`),
  });

export const limitExceeded: Rule = {
  id: 'limit-exceeded',
  summary: 'A file, a skill or the library is past one of the size limits.',
  reason: 'The limits are far above any real skill, and keep one file from stalling the check.',
  remedy: 'Split or simplify what the finding names, or list it under "exclude" in the config.',
  severity: 'error',
  failing: nestedQuotes(limits.containerMarkers + 1),
  passing: nestedQuotes(10),
  *checkFile({ document: { problem } }) {
    if (problem?.kind !== 'limit-exceeded') return;
    yield {
      message: problem.message,
      hint: problem.hint,
      span: { start: problem.offset, end: problem.offset },
    };
  },
};
