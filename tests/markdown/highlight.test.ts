import { createRequire } from 'node:module';
import { decodeHTML } from 'entities';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createHighlighter } from '../../src/markdown/html/highlight.ts';
import { run } from '../support/command.ts';

const labels = Object.keys(createRequire(import.meta.url)('prismjs/components.json').languages);
const sample = `---\na: 1\n---\n<p style="a:b"><script>let x = /a+/; /** @param {b} c */ f(\`\${x}\`)</script></p>
# note\nSELECT "a" FROM b; echo $HOME\nclass A { int b = 0x1f; } // end\nContent-Type: application/json\n\n{"a": 1}`;

test.each(['js', 'TS', 'python', 'sh', 'zsh', 'yml', 'jsonc', 'c#', 'ps1', 'tf', 'Dockerfile', 'html', 'r'])(
  '%s is highlighted',
  (label) => expect(createHighlighter()(sample, label)).toContain('<span class="hljs-'),
);

test.each(['', 'text', 'constructor', 'extend', 'meta', '../core'])('%j is plain', (label) =>
  expect(createHighlighter()(sample, label)).toBeUndefined(),
);

test('highlighting keeps every character, and adds only its own spans', async () => {
  const piece = fc.constantFrom(...sample.split(/(?<=\W)/), '&amp;', '</span>', "'", '\u00a0');
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...labels), fc.array(piece), async (label, pieces) => {
      const code = pieces.join('');
      const text = createHighlighter()(code, label)?.replace(/<span class="hljs-\w+">|<\/span>/g, '');
      fc.pre(text !== undefined);
      expect(text).not.toContain('<');
      expect(decodeHTML(text)).toBe(code);
    }),
  );
});

test('code is highlighted the same, whatever was highlighted before', async () => {
  const source = new URL('../../src/markdown/html/highlight.ts', import.meta.url);
  async function inOrder(order) {
    const script = `import { createHighlighter } from '${source}';
      const all = ${JSON.stringify(order)}.map((label) => [label, createHighlighter()(${JSON.stringify(sample)}, label)]);
      console.log(JSON.stringify(Object.fromEntries(all)));`;
    return JSON.parse((await run(process.execPath, ['--input-type=module', '-e', script])).stdout);
  }
  expect(await inOrder(labels)).toEqual(await inOrder(labels.toReversed()));
});
