import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { frontmatterData } from '../../src/markdown/frontmatter-data.ts';

test.for(['js', 'javascript', 'JS', ' js', 'json', 'coffee'])(
  'a block marked "%s" is not run or read',
  (language) => {
    expect(frontmatterData(`---${language}\n{ "title": (globalThis.wasRun = "yes") }\n---\n`)).toEqual({});
    expect(globalThis.wasRun).toBeUndefined();
  },
);

test.for(['2026-01-31', '1.10', 'Setup: the short way'])('the title %s stays as typed', (title) => {
  expect(frontmatterData(`---\ntitle: ${title}\n---\nText`)).toEqual({ title });
});

test.for(['\uFEFF', '\n', '<!-- MIT -->\n'])(
  '%j before the block and Windows line ends change nothing',
  (start) => {
    expect(frontmatterData(`${start}---\r\ntitle: One\r\ntags: [a]\r\n---\r\n`)).toEqual({
      title: 'One',
      tags: ['a'],
    });
  },
);

test('any block gives a map, and the same one each time', async () => {
  await fc.assert(
    fc.property(fc.array(fc.constantFrom('a: ', 'b', '\n', '[', '- ', '"', '---', '*x', '&x ')), (parts) => {
      const text = `---\n${parts.join('')}\n---\n`;
      expect(Object.getPrototypeOf(frontmatterData(text))).toBe(Object.prototype);
      expect(frontmatterData(text)).toEqual(frontmatterData(text));
    }),
  );
});
