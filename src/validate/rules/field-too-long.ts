import { codePointLength, formatCount, plural } from '../../model/text.ts';
import { withDescriptionOf } from '../example.ts';
import { textFieldOf } from '../fields.ts';
import type { Rule } from '../rule.ts';

const LONGEST = { description: 1024, compatibility: 500 };

export const fieldTooLong: Rule = {
  id: 'field-too-long',
  summary: 'The description is over 1,024 characters, or "compatibility" is over 500.',
  reason: 'These are the limits of the spec, and some harnesses reject a skill that is past them.',
  remedy: 'Shorten the value, and move the detail into the body.',
  severity: 'error',
  failing: withDescriptionOf(LONGEST.description + 1),
  passing: withDescriptionOf(LONGEST.description),
  *checkSkill(skill) {
    for (const [key, longest] of Object.entries(LONGEST)) {
      const field = textFieldOf(skill, key);
      const length = codePointLength(field?.text ?? '');
      if (length <= longest) continue;
      yield {
        message: `"${key}" has ${formatCount(length)} characters; the spec allows ${formatCount(longest)}.`,
        hint: `Cut ${plural(length - longest, 'character')}, and move the detail into the body.`,
        span: field?.span,
      };
    }
  },
};
