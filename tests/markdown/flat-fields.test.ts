import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { flatFields } from '../../src/markdown/flat-fields.ts';
import { parseFields } from '../../src/markdown/frontmatter-fields.ts';

const pieces = [
  ...'aaabb  :#\'"\\[]{},&*!|>-?%@`~.1é部\t\u00a0\u0085\u2028\ufeff',
  '🚀',
  "''",
  'null',
  'True',
  '---',
];
const words = fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((parts) => parts.join(''));
const value = fc
  .tuple(fc.constantFrom('a', "'", '"', ''), words)
  .map(([first, rest]) => first + rest + first.replace('a', ''));
const line = fc
  .tuple(fc.constantFrom('name', 'when_to_use', 'a-b', 'null', ' x'), value)
  .map(([key, text]) => `${key}: ${text}\n`);

test('whatever the shortcut reads, the YAML parser reads alike', async () => {
  let read = 0;
  await fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 2 }), (lines) => {
      const text = `---\n${lines.join('')}---\n`;
      const span = { start: 4, end: text.length - 4 };
      const fields = flatFields(text, span);
      if (!fields) return;
      read++;
      expect(parseFields(text, span)).toEqual({ span, fields, problems: [] });
    }),
    { numRuns: 5000 },
  );
  expect(read).toBeGreaterThan(500);
});
