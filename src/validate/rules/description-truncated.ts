import { AGENT_TABLE } from '../../model/agent-table.ts';
import { count } from '../../model/messages.ts';
import { codePointLength } from '../../model/text.ts';
import { DESCRIPTION, skillFile, withEntry } from '../example.ts';
import { fieldOf } from '../fields.ts';
import { defineRule } from '../rule.ts';

const LONGEST = AGENT_TABLE['claude-code'].longestEntry;

const withBothOf = (length: number) =>
  withEntry({
    described: `a description and "when_to_use" of ${count(length)} characters in all`,
    content: () => skillFile({ when_to_use: 'x'.repeat(length - DESCRIPTION.length) }),
  });

export const descriptionTruncated = defineRule({
  id: 'description-truncated',
  summary: 'The description and "when_to_use" come to more than 1,536 characters.',
  reason: 'Claude Code cuts the pair there, so the agent never sees the rest.',
  remedy: 'Shorten them, and put the most common requests first.',
  severity: 'warning',
  failing: withBothOf(LONGEST + 1),
  passing: withBothOf(LONGEST),
  messages: {
    cut: ({ excess }: { excess: number }) =>
      `Claude Code drops the last ${count(excess, 'character')} of the description and "when_to_use".`,
  },
  *checkSkill(skill) {
    if (!skill.whenToUse) return;
    const excess = codePointLength(skill.description + skill.whenToUse) - LONGEST;
    if (excess <= 0) return;
    yield { messageId: 'cut', values: { excess }, span: fieldOf(skill, 'when_to_use')?.span };
  },
});
