import { withFields } from '../example.ts';
import { fieldOf, isBlank } from '../fields.ts';
import { defineRule } from '../rule.ts';

export const compatibilityEmpty = defineRule({
  id: 'compatibility-empty',
  summary: '"compatibility" is there, but empty.',
  reason: 'The spec wants 1 to 500 characters, though its reference validator lets this pass.',
  remedy: 'Say what the skill needs, or remove the key.',
  severity: 'warning',
  failing: withFields({ compatibility: '""' }),
  passing: withFields({ compatibility: 'Needs git.' }),
  messages: {
    empty: '"compatibility" is empty.',
  },
  *checkSkill(skill) {
    const field = fieldOf(skill, 'compatibility');
    if (field && isBlank(field)) yield { messageId: 'empty', span: field.key };
  },
});
