import { contains, type Span } from '../../model/position.ts';
import { withBody } from '../example.ts';
import { defineRule, HOUSE_WARNING } from '../rule.ts';

const NUMBERED = /^\W*(\d|(step|part|phase|stage)\s*\d)/i;
/** As in "**Step 1: Build**", "- [ ] Step 1: Build", a table's "| 1 | Build |" or a diagram's "a[1. Build]". */
const NUMBERED_LINE =
  /^[^\w\n]*((step|part|phase|stage) ?\d|\d+[.)][* ])|^\|[ *]*1[.* ]*\||\w[[(]"?(1[.)] |(step|phase) 1)/im;

export const stepsNotNumbered = defineRule({
  id: 'steps-not-numbered',
  summary: 'The procedure has no numbered steps.',
  reason: 'An agent keeps to numbered steps, and a reviewer can say which one is wrong.',
  remedy: 'Write the steps as a numbered list, or under headings such as "### 1. Build".',
  severity: HOUSE_WARNING,
  failing: withBody('## Procedure\n\nBuild it and then ship it.'),
  passing: withBody('## Procedure\n\n1. Build it.\n2. Ship it.'),
  messages: {
    prose: 'The procedure has no numbered steps.',
  },
  *checkSkill(skill) {
    const { blocks, headings, text } = skill.entry.document;
    const sections = skill.sections.filter(({ kind }) => kind === 'Procedure');
    const inside = ({ start }: Span) => sections.some((section) => contains(section, start));
    if (headings.some((heading) => NUMBERED.test(heading.text) && inside(heading))) return;
    const content = blocks.filter((block) => block.type !== 'heading' && inside(block));
    if (content.length === 0 || content.some(({ start, end }) => NUMBERED_LINE.test(text.slice(start, end))))
      return;
    yield { messageId: 'prose', span: sections[0]?.heading };
  },
});
