import { configFile, withBody } from '../example.ts';
import { defineRule, OPT_IN } from '../rule.ts';

const config = configFile({ rules: { 'title-missing': 'warning' } });

export const titleMissing = defineRule({
  id: 'title-missing',
  summary: 'SKILL.md has no level 1 heading.',
  reason: 'A library that turns this on starts each skill with a title, for people who read the file.',
  remedy: 'Start the body with "# " and the title of the skill.',
  severity: OPT_IN,
  failing: withBody('Ship it.', config),
  passing: withBody('# Deploy\n\nShip it.', config),
  messages: { none: 'The skill has no "# Title" heading.' },
  *checkSkill({ entry: { document } }) {
    if (!document.problem && !document.headings.some(({ depth }) => depth === 1)) yield { messageId: 'none' };
  },
});
