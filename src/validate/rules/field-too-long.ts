import { count } from '../../model/messages.ts';
import { codePointLength } from '../../model/text.ts';
import { withDescriptionOf } from '../example.ts';
import { textFieldOf } from '../fields.ts';
import { defineRule } from '../rule.ts';

const LONGEST = { description: 1024, compatibility: 500 };

export const fieldTooLong = defineRule({
  id: 'field-too-long',
  summary: 'The description is over 1,024 characters, or "compatibility" is over 500.',
  reason: 'These are the limits of the spec, and some agents reject a skill that is past them.',
  remedy: 'Shorten the value, and move the detail into the body.',
  severity: 'error',
  failing: withDescriptionOf(LONGEST.description + 1),
  passing: withDescriptionOf(LONGEST.description),
  messages: {
    long: ({ key, length }: { key: keyof typeof LONGEST; length: number }) => ({
      message: `"${key}" has ${count(length)} characters; the spec allows ${count(LONGEST[key])}.`,
      hint: `Cut ${count(length - LONGEST[key], 'character')}, and move the detail into the body.`,
    }),
    padded: ({ key, length }: { key: keyof typeof LONGEST; length: number }) => ({
      message: `With the spaces and line ends around it, which the reference validator counts, "${key}" has ${count(length)} characters; it allows ${count(LONGEST[key])}.`,
      hint: 'Remove them. After "|" or ">", a hyphen drops the last line end, as in ">-".',
    }),
  },
  *checkSkill(skill, { targets }) {
    for (const key of ['description', 'compatibility'] as const) {
      const field = textFieldOf(skill, key);
      const length = codePointLength(field?.text ?? '');
      const padded = targets.includes('agentskills') && field ? codePointLength(String(field.value)) : 0;
      if (length > LONGEST[key]) yield { messageId: 'long', values: { key, length }, span: field?.span };
      else if (padded > LONGEST[key])
        yield { messageId: 'padded', values: { key, length: padded }, span: field?.span };
    }
  },
});
