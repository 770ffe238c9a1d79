import { withFields } from '../example.ts';
import { fieldOf, kindOfValue } from '../fields.ts';
import { defineRule } from '../rule.ts';

export const shortDescriptionWrongType = defineRule({
  id: 'short-description-wrong-type',
  summary: '"metadata.short-description" is not text.',
  reason: 'Codex reads that key as a string.',
  remedy: 'Write it as one quoted line.',
  severity: 'error',
  targets: ['codex'],
  failing: withFields({ metadata: '\n  short-description: [Ships a release]' }),
  passing: withFields({ metadata: '\n  short-description: Ships a release' }),
  messages: {
    wrong: ({ found }: { found: string }) => `Codex wants "short-description" as text, but it is ${found}.`,
  },
  *checkSkill(skill) {
    const field = fieldOf(skill, 'metadata')?.fields?.get('short-description');
    if (!field || typeof field.typed === 'string') return;
    yield { messageId: 'wrong', values: { found: kindOfValue(field.value) }, span: field.span };
  },
});
