import { withFields } from '../example.ts';
import { fieldOf, isBlank } from '../fields.ts';
import type { Rule } from '../rule.ts';

export const compatibilityEmpty: Rule = {
  id: 'compatibility-empty',
  summary: '"compatibility" is there, but empty.',
  reason: 'The spec wants 1 to 500 characters, though its reference validator lets this pass.',
  remedy: 'Say what the skill needs, or remove the key.',
  severity: 'warning',
  failing: withFields({ compatibility: '""' }),
  passing: withFields({ compatibility: 'Needs git.' }),
  *checkSkill(skill) {
    const field = fieldOf(skill, 'compatibility');
    if (field && isBlank(field)) yield { message: '"compatibility" is empty.', span: field.key };
  },
};
