import { withBody } from '../example.ts';
import { positionIn } from '../lines.ts';
import { defineRule } from '../rule.ts';

export const fenceUnclosed = defineRule({
  id: 'fence-unclosed',
  summary: 'A code fence never closes, or does not close where it was meant to.',
  reason:
    'Code and prose change places from there on, so headings, guardrails and links are neither shown nor checked. Only the first such fence of a file is reported, because it causes the others.',
  remedy: 'Add the closing line of backticks where the code ends.',
  severity: 'warning',
  failing: withBody('~~~sh\nship\n\n## Guardrails'),
  passing: withBody('~~~sh\nship\n~~~\n\n## Guardrails'),
  messages: {
    unclosed: 'This code fence never closes, so the rest of the file is read as code.',
    stray: {
      message: 'This line opens a code fence with nothing in it, at the end of the file.',
      hint: 'If no code above needs it, delete the line.',
    },
    broken: ({ line }: { line: number }) => ({
      message: `This code fence never closes: line ${line} ends the list item or quote that holds it.`,
      hint: `Indent line ${line} as far as the fence, or close the fence before that line.`,
    }),
    interrupted: ({ line }: { line: number }) => ({
      message: `This code fence is still open at line ${line}, where another one starts.`,
      hint: 'Close it before that line. To show a fence inside a fence, give the outer one more backticks.',
    }),
  },
  *checkFile({ document }) {
    const { fault, start = 0 } = document.fences.find(({ fault }) => fault) ?? {};
    if (!fault) return;
    const span = { start, end: start + document.text.slice(start).search(/\n|$/) };
    const { line } = positionIn(document, fault.at);
    if (fault.kind === 'unclosed')
      yield { messageId: document.text.slice(span.end).trim() ? 'unclosed' : 'stray', span };
    else yield { messageId: fault.kind, values: { line }, span };
  },
});
