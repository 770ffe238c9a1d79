import { skillFile, withBody, withEntry } from '../example.ts';
import type { Rule } from '../rule.ts';

const KINDS = ['missing', 'not-first', 'unclosed'];

export const frontmatterMissing: Rule = {
  id: 'frontmatter-missing',
  summary: 'SKILL.md does not open with a closed frontmatter block.',
  reason: 'A harness reads the name and description from there, and skips a skill that has none.',
  remedy: 'Put "---" on the very first line, then the name and description, then "---" again.',
  severity: 'error',
  failing: withEntry(`<!-- Draft -->\n${skillFile()}`),
  passing: withBody('<!-- Draft -->'),
  *checkSkill({ entry: { document } }) {
    for (const problem of document.frontmatter.problems) {
      if (!KINDS.includes(problem.kind) || (problem.kind === 'missing' && document.problem)) continue;
      yield { message: problem.message, hint: problem.hint, span: problem };
    }
  },
};
