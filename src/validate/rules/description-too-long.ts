import { count } from '../../model/messages.ts';
import { codePointLength } from '../../model/text.ts';
import { configFile, withFields } from '../example.ts';
import { textFieldOf } from '../fields.ts';
import { defineRule } from '../rule.ts';

const config = configFile({ thresholds: { descriptionLength: 60 } });

export const descriptionTooLong = defineRule({
  id: 'description-too-long',
  summary: 'The description is longer than "thresholds.descriptionLength" in the config.',
  reason: 'An agent holds every description in its context at all times.',
  remedy: 'Shorten the description, and move the detail into the body.',
  severity: 'error',
  ownSkillsOnly: true,
  failing: withFields({}, config),
  passing: withFields({ description: 'Ships a release. Use when asked to deploy.' }, config),
  messages: {
    long: ({ length, most }: Record<'length' | 'most', number>) =>
      `The description has ${count(length)} characters; this library allows ${count(most)}.`,
  },
  *checkSkill(skill, { library }) {
    const most = library.config.thresholds?.descriptionLength ?? Infinity;
    const field = textFieldOf(skill, 'description');
    const length = codePointLength(field?.text ?? '');
    if (length > most) yield { messageId: 'long', values: { length, most }, span: field?.span };
  },
});
