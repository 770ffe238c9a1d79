import { truncate } from '../../model/text.ts';
import { withFields } from '../example.ts';
import { defineRule } from '../rule.ts';

function colonFault(colon: string): string {
  if (colon === ':') return 'has no space after its colon';
  return colon.startsWith(':') ? 'has a no-break or wide space after its colon' : 'has a full-width colon';
}

function valueFault(typed: string): string {
  if (/\n[^ \n]/.test(typed)) return 'it runs on to a line that is not indented with spaces';
  if (/^["']/.test(typed)) return 'its quotes do not pair up, or a backslash inside them is not doubled';
  if (/^[`@%*&![{|>,?-]/.test(typed)) return `it starts with ${typed.charAt(0)}`;
  return /:(\s|$)/.test(typed)
    ? 'it holds a colon followed by a space'
    : 'it holds a character that YAML reserves';
}

export const frontmatterInvalid = defineRule({
  id: 'frontmatter-invalid',
  summary: 'The frontmatter is not a valid YAML map.',
  reason: 'An agent skips the skill, or loads it with no description so that it is never chosen.',
  remedy: 'Correct the YAML. Most often, a value that holds ": " needs quotes.',
  severity: 'error',
  fixable: true,
  failing: withFields({ description: 'Use when: a release is ready' }),
  passing: withFields({ description: '"Use when: a release is ready"' }),
  messages: {
    toml: {
      message: 'The frontmatter opens with "+++", as TOML does, but it can only be plain YAML.',
      hint: 'Put it between two "---" lines, and write its keys as YAML.',
    },
    language: ({ language }: { language: string }) => ({
      message: `The frontmatter is marked as "${language}", but it can only be plain YAML.`,
      hint: 'Open it with "---" alone, and write its keys as YAML.',
    }),
    'duplicate-key': ({ key }: { key: string }) => ({
      message: `The key "${key}" appears twice.`,
      hint: 'Keep one of the two.',
    }),
    'not-a-map': {
      message: 'The frontmatter holds no keys.',
      hint: 'Write "name: …" and "description: …", with a space after each colon.',
    },
    'wide-indent': {
      message: 'This line is indented with no-break or wide spaces, which YAML reads as part of the key.',
      hint: 'Indent it with ordinary spaces.',
    },
    'indented-key': ({ key, under }: Record<'key' | 'under', string>) => ({
      message: `"${key}" is indented, so YAML reads it as part of "${under}".`,
      hint: `Line it up with "${under}:". If it belongs to that value, put the whole value in double quotes.`,
    }),
    colon: ({ key, colon }: Record<'key' | 'colon', string>) => ({
      message: `"${key}" ${colonFault(colon)}, so YAML does not read it as a key.`,
      hint: `Write "${key}: ", with a plain colon and space. If the line belongs to the value above, indent it.`,
    }),
    value: ({ key, typed, meant }: Record<'key' | 'typed' | 'meant', string>) => ({
      message: `YAML cannot read the value of "${key}": ${valueFault(typed)}.`,
      hint: `Quote it: ${key}: ${JSON.stringify(truncate(meant, 1100))}`,
    }),
    yaml: ({ cause }: { cause: string }) => ({
      message: `YAML cannot read this: ${cause}.`,
      hint: 'Write one "key: value" on each line, indent with spaces, and quote values that hold punctuation.',
    }),
  },
  *checkSkill({ entry }) {
    for (const problem of entry.document.frontmatter.problems) {
      if (problem.kind === 'missing' || problem.kind === 'not-first' || problem.kind === 'unclosed') continue;
      yield { ...problem, span: problem };
    }
  },
});
