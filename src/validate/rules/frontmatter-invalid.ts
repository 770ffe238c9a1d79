import { withFields } from '../example.ts';
import type { Rule } from '../rule.ts';

const KINDS = ['language', 'duplicate-key', 'syntax', 'not-a-map'];

export const frontmatterInvalid: Rule = {
  id: 'frontmatter-invalid',
  summary: 'The frontmatter is not a valid YAML map.',
  reason: 'A harness skips the skill, or loads it with no description so that it is never chosen.',
  remedy: 'Correct the YAML. Most often, a value that holds ": " needs quotes.',
  severity: 'error',
  fixable: true,
  failing: withFields({ description: 'Use when: a release is ready' }),
  passing: withFields({ description: '"Use when: a release is ready"' }),
  *checkSkill({ entry }) {
    for (const problem of entry.document.frontmatter.problems) {
      const { kind, message, hint, replacement } = problem;
      if (KINDS.includes(kind)) yield { message, hint, replacement, span: problem };
    }
  },
};
