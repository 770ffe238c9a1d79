import { contains } from '../../model/position.ts';
import { withBody } from '../example.ts';
import { defineRule, HOUSE_WARNING } from '../rule.ts';
import { sectionsFor } from '../skeleton-use.ts';

export const doneNotChecklist = defineRule({
  id: 'done-not-checklist',
  summary: 'The Done section is not a checklist.',
  reason: 'An agent can verify a checklist item by item before it stops.',
  remedy: 'Write each condition as a task item: "- [ ] The tests pass."',
  severity: HOUSE_WARNING,
  failing: withBody('## Done\n\nWhen it is live.'),
  passing: withBody('## Done\n\n- [ ] It is live.'),
  messages: {
    prose: 'The Done section has no checklist.',
  },
  *checkSkill(skill) {
    const sections = sectionsFor(skill, 'Done');
    const content = skill.entry.document.blocks.filter(
      ({ type, start }) => type !== 'heading' && sections.some((section) => contains(section, start)),
    );
    const hasTasks = content.some(({ items }) => items?.some(({ checked }) => checked !== undefined));
    if (content.length === 0 || hasTasks) return;
    yield { messageId: 'prose', span: sections[0]?.heading };
  },
});
