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
  reason:
    'All of it is loaded each time the skill is used. The spec advises these limits. Past one that "thresholds" in the config sets, it is an error.',
  remedy: 'Move detail into files under references/, and say in SKILL.md when to read each.',
  severity: 'warning',
  failing: withLines(MOST_LINES + 1),
  passing: withLines(MOST_LINES),
  messages: {
    lines: ({ lines }: { lines: number }) =>
      `The body has ${count(lines)} lines; the spec advises at most ${count(MOST_LINES)}.`,
    tokens: ({ tokens }: { tokens: number }) =>
      `The body has about ${count(tokens)} tokens; the spec advises at most ${count(MOST_TOKENS)}.`,
    house: ({ size, most, unit }: { size: number; most: number; unit: string }) =>
      `The body has ${count(size)} ${unit}; this library allows ${count(most)}.`,
  },
  *checkSkill({ entry: { document }, files, layer }, { library }) {
    if (document.problem) return;
    const body = bodyOf(document).trim();
    const lines = body.split('\n').length;
    const tokens = estimateTokens(body);
    const own = layer === 'base' ? undefined : library.config.thresholds;
    const isAlone = !files.some(({ path }) => path.startsWith('references/'));
    const passed = [
      { size: lines, most: own?.bodyLines ?? Infinity, unit: 'lines' },
      { size: tokens, most: own?.bodyTokens ?? Infinity, unit: 'tokens' },
      {
        size: isAlone ? lines : 0,
        most: own?.bodyLinesWithoutReferences ?? Infinity,
        unit: 'lines and no references/ folder',
      },
    ].find(({ size, most }) => size > most);
    if (passed) yield { messageId: 'house', values: passed, severity: 'error' };
    else if (!own?.bodyLines && lines > MOST_LINES) yield { messageId: 'lines', values: { lines } };
    else if (!own?.bodyTokens && tokens > MOST_TOKENS) yield { messageId: 'tokens', values: { tokens } };
  },
});
