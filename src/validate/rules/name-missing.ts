import { withFields } from '../example.ts';
import { fieldOf, hasSoundFrontmatter, isBlank } from '../fields.ts';
import { defineRule } from '../rule.ts';

export const nameMissing = defineRule({
  id: 'name-missing',
  summary: 'The frontmatter has no name.',
  reason: 'The spec requires one, and several agents skip a skill without it.',
  remedy: "Add a name that equals the folder's.",
  severity: 'error',
  failing: withFields({ name: undefined }),
  passing: withFields({}),
  messages: {
    missing: ({ name, isEmpty }: { name: string; isEmpty: boolean }) => ({
      message: isEmpty ? 'The name is empty.' : 'The frontmatter has no name.',
      hint: `Write "name: ${name}" in the frontmatter.`,
    }),
  },
  *checkSkill(skill) {
    const field = fieldOf(skill, 'name');
    if (!hasSoundFrontmatter(skill) || (field && !isBlank(field))) return;
    yield {
      messageId: 'missing',
      values: { name: skill.name, isEmpty: field !== undefined },
      span: field?.key,
    };
  },
});
