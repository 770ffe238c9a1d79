import { count } from '../../model/messages.ts';
import { contains } from '../../model/position.ts';
import { withBody } from '../example.ts';
import { fieldOf } from '../fields.ts';
import { defineRule } from '../rule.ts';
import { quotedList } from '../wording.ts';

/** "$25" is left alone: it is replaced only when there are 26 arguments. */
const PLACEHOLDER = /(?<!(?<!\\)\\)\$\d(?!\w)/g;
const LINE = /^.*\$\d.*$/gm;
const PRICE_AFTER =
  /^([.,]\d|\+|\s?[-–]\s?\$?\d|\s?\/\s?(mo|month|year|yr|day|hour|hr|user|seat|\d*[km])\b| (per|each|an?|[mb]illion|USD)\b)/i;
const PRICE_BEFORE = /(\b(costs?|pay|price[sd]?|spends?|budget|under|over|about)\W{1,3}|~)$/i;
/** Programs and statements that have numbered variables of their own. */
const HAS_OWN =
  /\b(g?awk|perl|rewrite|replace(All)?|WHERE|VALUES|local \w+=)\b|\bprint \$|BASH_SOURCE|dirname "?\$0/;

export const dollarDigit = defineRule({
  id: 'dollar-digit',
  summary:
    'SKILL.md holds a price or code, such as "$0.20" or "$1" in awk, that Claude Code takes for an argument.',
  reason:
    'When the skill is started with arguments, Claude Code puts them in place of $0, $1 and so on, in code too. The rule passes over those that may be meant as arguments.',
  remedy:
    'If it is no argument, write a price as "0.20 USD", and move code to a script. Claude Code also takes "\\$1", but other agents see the backslash.',
  severity: 'warning',
  targets: ['claude-code'],
  failing: withBody('A release costs $0.20.'),
  passing: withBody('A release costs 0.20 USD. Ship the service $0.'),
  messages: {
    replaced: ({ placeholders, others }: { placeholders: string[]; others?: number }) => {
      const more = others === undefined ? '' : ` The file has ${count(others, 'more such line')}.`;
      return `Claude Code replaces ${quotedList(placeholders)} here when the skill is given arguments.${more}`;
    },
  },
  *checkSkill(skill, { isSilenced }) {
    const { text, bodyStart, fences } = skill.entry.document;
    if (!/\$\d/.test(text)) return;
    const takesArguments =
      text.includes('$ARGUMENTS') || ['arguments', 'argument-hint'].some((key) => fieldOf(skill, key));
    const lines = [];
    for (const { 0: line, index: lineStart } of text.matchAll(LINE)) {
      if (lineStart < bodyStart) continue;
      const isCode =
        HAS_OWN.test(line) || (!takesArguments && fences.some((fence) => contains(fence, lineStart)));
      const literal = [...line.matchAll(PLACEHOLDER)].filter(
        ({ index }) =>
          isCode ||
          PRICE_AFTER.test(line.slice(index + 2, index + 20)) ||
          PRICE_BEFORE.test(line.slice(Math.max(0, index - 12), index)),
      );
      if (!literal[0]) continue;
      const start = lineStart + literal[0].index;
      const placeholders = [...new Set(literal.map(([placeholder]) => placeholder))];
      if (!isSilenced(skill.entry.document, this.id, start)) lines.push({ start, placeholders });
    }
    // A table of prices would give a finding for each row.
    if (!lines[0]) return;
    const { start, placeholders } = lines[0];
    const values = { placeholders, others: lines.length - 1 || undefined };
    yield { messageId: 'replaced', values, span: { start, end: start + 2 } };
  },
});
