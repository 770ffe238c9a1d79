import { contains } from '../../model/position.ts';
import { truncate } from '../../model/text.ts';
import { withBody } from '../example.ts';
import { defineRule } from '../rule.ts';

/** A line or value that is only a note to its author, or the stock text of a scaffold. */
const PLACEHOLDER =
  /^(?:[ \t#>*+\d.)-]|\[ \]){0,40}(?:(?:[\w-]+|Not this skill): ["']?)?(\[?(?:TODO|FIXME|TBD)(?::|\]|["'.]?$).*|Replace with (?:a )?description.*|Insert instructions below.*|Lorem ipsum.*|<(?:skill[- ]name|description)>["']?$)/gm;
/** Few files hold any of these, and looking for them is quick. */
const SIGNS = ['TODO', 'FIXME', 'TBD', 'Replace with', 'Insert instr', 'Lorem', '<skill', '<description>'];

export const placeholderLeft = defineRule({
  id: 'placeholder-left',
  summary: 'SKILL.md still holds a placeholder from its template.',
  reason: 'The agent takes it for an instruction.',
  remedy: 'Write the real text, or delete the line.',
  severity: 'warning',
  failing: withBody('## Guardrails\n\n- TODO: what must never happen.'),
  passing: withBody('## Guardrails\n\n- Never leave a `TODO:` in the code.'),
  messages: {
    left: ({ text }: { text: string }) => `A placeholder is left: ${truncate(text, 80)}`,
  },
  *checkSkill({ entry: { document } }) {
    if (!SIGNS.some((sign) => document.text.includes(sign))) return;
    const { text, fences, comments } = document;
    const literal = [...fences, ...comments];
    for (const { 0: line, 1: placeholder = '', index } of text.matchAll(PLACEHOLDER)) {
      const span = { start: index + line.length - placeholder.length, end: index + line.length };
      if (literal.some((block) => contains(block, span.start))) continue;
      yield { messageId: 'left', values: { text: placeholder.replace(/["']$/, '') }, span };
    }
  },
});
