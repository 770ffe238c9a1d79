import { withFields } from '../example.ts';
import { fieldOf, hasSoundFrontmatter, isBlank } from '../fields.ts';
import { defineRule } from '../rule.ts';

export const descriptionMissing = defineRule({
  id: 'description-missing',
  summary: 'The frontmatter has no description.',
  reason:
    'The description is all that an agent sees when it chooses a skill. Agents skip a skill without one.',
  remedy: 'Add a description that says what the skill does and when to use it.',
  severity: 'error',
  failing: withFields({ description: undefined }),
  passing: withFields({}),
  messages: {
    empty: 'The description is empty.',
    absent: 'The frontmatter has no description.',
  },
  *checkSkill(skill) {
    const field = fieldOf(skill, 'description');
    if (!hasSoundFrontmatter(skill) || (field && !isBlank(field))) return;
    yield { messageId: field ? 'empty' : 'absent', span: field?.key };
  },
});
