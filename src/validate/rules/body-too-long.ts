import { bodyOf } from '../../model/document.ts';
import { formatCount } from '../../model/text.ts';
import { estimateTokens } from '../../model/tokens.ts';
import { skillFile, withEntry } from '../example.ts';
import type { Rule } from '../rule.ts';

const MOST_LINES = 500;
const MOST_TOKENS = 5000;

const withLines = (count: number) =>
  withEntry({
    described: `a body of ${count} lines`,
    content: () => skillFile({}, 'Ship it.\n'.repeat(count)),
  });

export const bodyTooLong: Rule = {
  id: 'body-too-long',
  summary: 'The body of SKILL.md is over 500 lines or about 5,000 tokens.',
  reason: 'All of it is loaded each time the skill is used. The spec advises these limits.',
  remedy: 'Move detail into files under references/, and say in SKILL.md when to read each.',
  severity: 'warning',
  failing: withLines(MOST_LINES + 1),
  passing: withLines(MOST_LINES),
  *checkSkill({ entry: { document } }) {
    const body = bodyOf(document).trim();
    const lines = body.split('\n').length;
    const tokens = estimateTokens(body);
    if (document.problem || (lines <= MOST_LINES && tokens <= MOST_TOKENS)) return;
    const [size, most] =
      lines > MOST_LINES
        ? [`${formatCount(lines)} lines`, MOST_LINES]
        : [`about ${formatCount(tokens)} tokens`, MOST_TOKENS];
    yield { message: `The body has ${size}; the spec advises at most ${formatCount(most)}.` };
  },
};
