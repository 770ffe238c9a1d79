import { contains } from '../../model/position.ts';
import { withBody } from '../example.ts';
import { defineRule, HOUSE_ERROR } from '../rule.ts';
import { sectionsFor } from '../skeleton-use.ts';
import { quoted } from '../wording.ts';

export const sectionEmpty = defineRule({
  id: 'section-empty',
  summary: 'A section that the skeleton requires has nothing in it.',
  reason: 'A bare heading looks complete and tells the agent nothing.',
  remedy: 'Write the section. Headings and comments do not count as content.',
  severity: HOUSE_ERROR,
  failing: withBody('## Guardrails\n\n<!-- later -->'),
  passing: withBody('## Guardrails\n\n- Never skip staging.'),
  messages: {
    empty: ({ heading }: { heading: string }) => `The ${quoted(heading)} section is empty.`,
  },
  *checkSkill(skill, { library }) {
    const { blocks, text } = skill.entry.document;
    const content = blocks.filter(({ type, start, end }) => {
      if (type === 'html') return !/^\s*<!--(?:(?!-->).)*-->\s*$/s.test(text.slice(start, end));
      if (type === 'list') return /[^\s\d.)*+[\]-]/.test(text.slice(start, end));
      return !['heading', 'thematicBreak', 'definition'].includes(type);
    });
    for (const title of library.config.skeleton.sections) {
      const sections = sectionsFor(skill, title);
      const [first] = sections;
      if (!first || sections.some((section) => content.some(({ start }) => contains(section, start))))
        continue;
      yield { messageId: 'empty', values: { heading: first.heading.text }, span: first.heading };
    }
  },
});
