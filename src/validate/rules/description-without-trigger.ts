import { withFields } from '../example.ts';
import { textFieldOf } from '../fields.ts';
import { defineRule, HOUSE_WARNING } from '../rule.ts';

const TRIGGER =
  /\b(when(ever)?|trigger(s|ed)?|if (the |a )?(user|you|asked)|(use[ds]?|useful|invoke|load|apply|run)\b[^.]{0,40}\b(for|to|if|on|before|after|during|while|across))\b/i;
const ENGLISH = /\b(the|and|of|for|with|to|from|into|that)\b/i;

export const descriptionWithoutTrigger = defineRule({
  id: 'description-without-trigger',
  summary: 'The description does not say when to use the skill.',
  reason: 'What a skill does is half of the choice; the agent also needs the situations that call for it.',
  remedy: 'Add a sentence such as "Use when asked to…", or a "when_to_use" key.',
  severity: HOUSE_WARNING,
  failing: withFields({ description: 'Ships a release to production.' }),
  passing: withFields({}),
  messages: {
    none: 'The description does not say when to use the skill.',
  },
  *checkSkill(skill) {
    const field = textFieldOf(skill, 'description');
    if (!field || skill.whenToUse || skill.userOnly) return;
    // The test knows English only, so it passes what may be another language.
    if (TRIGGER.test(field.text) || !ENGLISH.test(field.text)) return;
    yield { messageId: 'none', span: field.span };
  },
});
