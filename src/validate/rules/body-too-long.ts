import { bodyOf } from '../../model/document.ts';
import { count } from '../../model/messages.ts';
import { estimateTokens } from '../../model/tokens.ts';
import { skillFile, withEntry } from '../example.ts';
import { defineRule } from '../rule.ts';

const MOST_LINES = 500;
const MOST_TOKENS = 5000;

const withLines = (lines: number) =>
  withEntry({
    described: `a body of ${lines} lines`,
    content: () => skillFile({}, 'Ship it.\n'.repeat(lines)),
  });

export const bodyTooLong = defineRule({
  id: 'body-too-long',
  summary: 'The body of SKILL.md is over 500 lines or about 5,000 tokens.',
  reason: 'All of it is loaded each time the skill is used. The spec advises these limits.',
  remedy: 'Move detail into files under references/, and say in SKILL.md when to read each.',
  severity: 'warning',
  failing: withLines(MOST_LINES + 1),
  passing: withLines(MOST_LINES),
  messages: {
    lines: ({ lines }: { lines: number }) =>
      `The body has ${count(lines)} lines; the spec advises at most ${count(MOST_LINES)}.`,
    tokens: ({ tokens }: { tokens: number }) =>
      `The body has about ${count(tokens)} tokens; the spec advises at most ${count(MOST_TOKENS)}.`,
  },
  *checkSkill({ entry: { document } }) {
    const body = bodyOf(document).trim();
    const lines = body.split('\n').length;
    const tokens = estimateTokens(body);
    if (document.problem) return;
    if (lines > MOST_LINES) yield { messageId: 'lines', values: { lines } };
    else if (tokens > MOST_TOKENS) yield { messageId: 'tokens', values: { tokens } };
  },
});
