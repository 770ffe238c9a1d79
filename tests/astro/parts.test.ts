import { expect, test } from 'vitest';
import { checkOptions, mountOf, replacementsOf, unknownOptionWarnings } from '../../src/astro/options.ts';
import { transformWith } from '../../src/astro/remark.ts';
import { openCache } from '../../src/cache/open-cache.ts';
import { readDocument } from '../../src/markdown/read-document.ts';
import { renderDocument } from '../../src/site/documents/render-document.ts';
import { allowProjectCode } from '../../src/theme/integration/project-code.ts';
import { makeFolder } from '../support/folders.ts';

async function htmlWith(plugin, markdown) {
  const document = readDocument(Buffer.from(markdown));
  const pending = renderDocument(
    document,
    { hrefs: new Map(), images: new Map() },
    undefined,
    transformWith([plugin]),
  );
  return (await pending.value(openCache('.', { enabled: false }))).html;
}

test('what a plugin adds is filtered, and its headings and links work', async () => {
  const link = (url) => ({ type: 'link', url, children: [{ type: 'text', value: 'go' }] });
  const plugin = () => async (tree) => {
    tree.children.push(
      { type: 'html', value: '<script>alert(1)</script><b onclick="alert(1)">bold</b>' },
      { type: 'heading', depth: 2, children: [{ type: 'text', value: 'Notes' }] },
      { type: 'paragraph', children: [link('/about/'), link('javascript:alert(1)')] },
    );
  };
  const html = await htmlWith(plugin, '## Notes\n\n[gone](/gone/)');
  expect(html).not.toMatch(/<script|<b onclick|href="(javascript|\/gone)/);
  expect(html).toMatch(/id="notes".*id="notes-1".*href="\/about\/"/s);
});

test('a plugin can change the syntax, and tables still parse', async () => {
  function noIndentedCode() {
    this.data('micromarkExtensions', [{ disable: { null: ['codeIndented'] } }]);
  }
  expect(await htmlWith(noIndentedCode, '    words\n\n| a |\n|---|\n| 1 |')).toMatch(
    /^<p\b[^>]*>words<\/p>.*<table/s,
  );
});

test("the policy gains the project's inline code, and never the library's", async () => {
  const theirs = '<script>steal()</script>';
  const html = `<meta http-equiv="Content-Security-Policy" content="script-src 'self'; style-src 'self'">
    <meta name="description" content="<script>"><script type="module">ours()</script>${theirs}`;
  const hash = Buffer.from(await crypto.subtle.digest('SHA-256', Buffer.from('ours()'))).toString('base64');
  expect(await allowProjectCode(html, { body: `<p>${theirs}</p>` }, false)).toContain(
    `content="script-src 'sha256-${hash}' 'self'; style-src 'self'"`,
  );
});

test('an unknown option is only warned of, since an earlier release let it pass', () => {
  const options = { libary: 'skills', mdx: true, customCss: ['theme.css'] };
  expect(() => checkOptions(options)).not.toThrow();
  expect(unknownOptionWarnings(options)).toEqual([
    expect.stringMatching(/"libary".*Did you mean "library"\?/s),
    expect.stringMatching(/"customCss".*skillsite\.config\.json/s),
  ]);
});

test.each([
  [{ preset: 'specs' }, '"specs"', 'skeleton or spec'],
  [{ remarkPlugins: ['remark-toc'] }, '"remark-toc"', 'Import it'],
  [
    {
      remarkPlugins: [
        [() => {}, 'a setting'],
        ['remark-toc', {}],
      ],
    },
    '"remark-toc"',
    'Import it',
  ],
])('the options %j are refused, with a remedy', (options, message, hint) => {
  expect(() => checkOptions(options)).toThrow(
    expect.objectContaining({
      message: expect.stringContaining(message),
      hint: expect.stringContaining(hint),
    }),
  );
});

test('options are read as people type them, or refused with their cause', () => {
  expect(['/a/b/', 'a/b', '/', undefined].map((mount) => mountOf({ mount }))).toEqual([
    'a/b/',
    'a/b/',
    '',
    '',
  ]);
  for (const mount of ['../up', '/[x]/', 'https://example.com/a'])
    expect(() => mountOf({ mount })).toThrow('not a plain path');
  const root = makeFolder();
  expect(() => replacementsOf({ components: { Heder: 'x' } }, root)).toThrow('no part named "Heder"');
  expect(() => replacementsOf({ components: { Header: './gone.astro' } }, root)).toThrow('does not exist');
});
