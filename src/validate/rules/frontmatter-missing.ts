import { skillFile, withBody, withEntry } from '../example.ts';
import { defineRule } from '../rule.ts';

const ABOVE = { comment: 'A comment', 'blank-line': 'A blank line', space: 'A space' };

export const frontmatterMissing = defineRule({
  id: 'frontmatter-missing',
  summary: 'SKILL.md does not open with a closed frontmatter block.',
  reason: 'An agent reads the name and description from there, and skips a skill that has none.',
  remedy: 'Put "---" on the very first line, then the name and description, then "---" again.',
  severity: 'error',
  failing: withEntry(`<!-- Draft -->\n${skillFile()}`),
  passing: withBody('<!-- Draft -->'),
  messages: {
    missing: {
      message: 'The file has no frontmatter.',
      hint: 'Start the file with a "---" line, then "name: …" and "description: …", then another "---" line.',
    },
    unclosed: { message: 'The frontmatter is never closed.', hint: 'Add a "---" line after its last key.' },
    'not-first': ({ above }: { above: keyof typeof ABOVE }) => ({
      message: `${ABOVE[above]} comes before the opening "---", so agents see no frontmatter.`,
      hint: 'Make "---" the very first line of the file.',
    }),
  },
  *checkSkill({ entry: { document } }) {
    for (const problem of document.frontmatter.problems) {
      const { kind } = problem;
      if (kind === 'not-first') yield { messageId: kind, values: problem.values, span: problem };
      else if (kind === 'unclosed' || (kind === 'missing' && !document.problem))
        yield { messageId: kind, span: problem };
    }
  },
});
