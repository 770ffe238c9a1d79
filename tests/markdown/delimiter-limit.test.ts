import { expect, test } from 'vitest';
import { readDocument } from '../../src/markdown/read-document.ts';

const limitOf = (text) => readDocument(Buffer.from(text)).problem?.limit;
const json = '  "some_key_name": [1],\n'.repeat(3400);
const nested = `${'*'.repeat(100_000)}a${'*'.repeat(100_000)}`;

test.each(
  Object.entries({
    'a fence': `\`\`\`json\n${json}\`\`\``,
    'a fence of tildes in a list': `* Run:\n  ~~~\n${json}  ~~~`,
    'indented code': json.replace(/^/gm, '    '),
    'inline code': '`a_b_c_d_e_f` '.repeat(2100),
    'a table': `|a|b|\n|-|-|\n${'|my_var_name|[x](https://e.com/a_b)|\n'.repeat(2600)}`,
    'a numbered list': '1. **Bold** a_b\n'.repeat(2100),
    'a nested list in a quote': `> - a\n${'>   * **Bold** a_b\n'.repeat(2100)}`,
  }),
)('%s is not counted as one paragraph', (_, text) => {
  expect(limitOf(text)).toBeUndefined();
});

test.each(
  Object.entries({
    'a paragraph': nested,
    'a heading': `# ${nested}`,
    'a cell': `|a|\n|-|\n|${nested}|`,
    'rows with no header': '|*a_b [c ~d|\n'.repeat(2600),
    'numbers that start no list': `Text\n${'2. *a_b [c ~d\n'.repeat(2600)}`,
    'a fence that its list ends': `- \`\`\`\n${nested}\n\`\`\``,
    'a fence inside HTML': `<div>\n\`\`\`\n\n${nested}\n\`\`\``,
    'a rule after a definition': `[a]: b\n===\n    ${nested}`,
    brackets: `${'['.repeat(200_000)}a${'](b)'.repeat(200_000)}`,
    images: `${'!['.repeat(200_000)}a${'](b)'.repeat(200_000)}`,
  }),
)('too many are refused in %s', (_, text) => {
  expect(limitOf(text)).toBe('inlineDelimiters');
});
