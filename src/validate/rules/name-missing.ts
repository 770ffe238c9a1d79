import { withFields } from '../example.ts';
import { fieldOf, hasSoundFrontmatter, isBlank } from '../fields.ts';
import type { Rule } from '../rule.ts';

export const nameMissing: Rule = {
  id: 'name-missing',
  summary: 'The frontmatter has no name.',
  reason: 'The spec requires one, and several harnesses skip a skill without it.',
  remedy: "Add a name that equals the folder's.",
  severity: 'error',
  failing: withFields({ name: undefined }),
  passing: withFields({}),
  *checkSkill(skill) {
    const field = fieldOf(skill, 'name');
    if (!hasSoundFrontmatter(skill) || (field && !isBlank(field))) return;
    yield {
      message: field ? 'The name is empty.' : 'The frontmatter has no name.',
      hint: `Write "name: ${skill.name}" in the frontmatter.`,
      span: field?.key,
    };
  },
};
