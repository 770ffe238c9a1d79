import { count } from '../../model/messages.ts';
import { codePointLength } from '../../model/text.ts';
import { estimateTokens } from '../../model/tokens.ts';
import { withFields } from '../example.ts';
import { textFieldOf } from '../fields.ts';
import { defineRule, HOUSE_WARNING } from '../rule.ts';

/** About 80 characters of English. Counting tokens is fair to denser scripts. */
const FEWEST_TOKENS = 20;

export const descriptionTooShort = defineRule({
  id: 'description-too-short',
  summary: 'The description is too short to match a request against.',
  reason: 'An agent chooses a skill by its description alone, so a few words lose to any fuller one.',
  remedy: 'Write 80 characters or more: what the skill does, and the words that people use to ask for it.',
  severity: HOUSE_WARNING,
  failing: withFields({ description: 'Use when deploying.' }),
  passing: withFields({}),
  messages: {
    short: ({ length }: { length: number }) => `The description has only ${count(length, 'character')}.`,
  },
  *checkSkill(skill) {
    const field = textFieldOf(skill, 'description');
    if (!field || skill.userOnly) return;
    if (estimateTokens(field.text + (skill.whenToUse ?? '')) >= FEWEST_TOKENS) return;
    yield { messageId: 'short', values: { length: codePointLength(field.text) }, span: field.span };
  },
});
