import { skillFile, withFiles } from '../example.ts';
import { defineRule } from '../rule.ts';

export const nameDuplicate = defineRule({
  id: 'name-duplicate',
  summary: 'Two skills in one layer have the same name.',
  reason: 'An agent loads only one of them, and agents differ on which.',
  remedy: 'Rename or remove one. To let one override the other, list their folders under "roots".',
  severity: 'error',
  failing: withFiles({ 'skills/ops/deploy/SKILL.md': skillFile({}, 'Another way.') }),
  passing: withFiles({ 'skills/ops/restart/SKILL.md': skillFile({ name: 'restart' }) }),
  messages: {
    duplicate: ({ name, first, second }: Record<'name' | 'first' | 'second', string>) => ({
      message: `Two skills are named "${name}": ${first} and ${second}.`,
      hint: 'Rename one of them, or remove it.',
    }),
  },
  checkFact(fact) {
    if (fact.kind !== 'same-name') return undefined;
    const { name, first, location: second } = fact;
    return { messageId: 'duplicate', values: { name, first, second }, concerns: [first] };
  },
});
