import { withFields } from '../example.ts';
import { fieldOf, hasSoundFrontmatter, isBlank } from '../fields.ts';
import type { Rule } from '../rule.ts';

export const descriptionMissing: Rule = {
  id: 'description-missing',
  summary: 'The frontmatter has no description.',
  reason:
    'The description is all that an agent sees when it chooses a skill. Harnesses skip a skill without one.',
  remedy: 'Add a description that says what the skill does and when to use it.',
  severity: 'error',
  failing: withFields({ description: undefined }),
  passing: withFields({}),
  *checkSkill(skill) {
    const field = fieldOf(skill, 'description');
    if (!hasSoundFrontmatter(skill) || (field && !isBlank(field))) return;
    yield {
      message: field ? 'The description is empty.' : 'The frontmatter has no description.',
      span: field?.key,
    };
  },
};
