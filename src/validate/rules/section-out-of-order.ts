import { withBody } from '../example.ts';
import { defineRule, HOUSE_WARNING } from '../rule.ts';
import { sectionsFor } from '../skeleton-use.ts';
import { quoted } from '../wording.ts';

const guardrails = '## Guardrails\n\n- Never skip staging.';
const done = '## Done\n\n- [ ] It is live.';

export const sectionOutOfOrder = defineRule({
  id: 'section-out-of-order',
  summary: "The skeleton's sections are out of order.",
  reason: 'An agent reads from the top: whether the skill applies, then what to do, then when to stop.',
  remedy: 'Move the section.',
  severity: HOUSE_WARNING,
  failing: withBody(`${done}\n\n${guardrails}`),
  passing: withBody(`${guardrails}\n\n${done}`),
  messages: {
    early: ({ early, late, order }: { early: string; late: string; order: string[] }) => ({
      message: `${quoted(early)} comes before ${quoted(late)}.`,
      hint: `Put the sections in this order: ${order.join(', ')}.`,
    }),
  },
  *checkSkill(skill, { library }) {
    const required = library.config.skeleton.sections;
    const present = required.flatMap((title) => sectionsFor(skill, title).slice(0, 1));
    for (const [index, section] of present.entries()) {
      const previous = present[index - 1];
      if (!previous || previous.start <= section.start) continue;
      yield {
        messageId: 'early',
        values: { early: section.heading.text, late: previous.heading.text, order: required },
        span: section.heading,
      };
      return;
    }
  },
});
