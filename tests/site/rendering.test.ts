import * as fc from 'fast-check';
import { parseFragment } from 'parse5';
import { expect, test } from 'vitest';
import { rendered } from '../support/render.ts';
import { attribute, buildSite, findAll, textOf, textsOf } from '../support/site.ts';

const render = async (markdown) => parseFragment((await rendered(markdown)).html);

test.for([
  'Deploy <site> as List<T> now',
  '{braces} {{x}} a <= b, $5 and $10',
  `--flag "straight" it's ... -- done`,
  '<script>alert(1)</script>',
  '<!-- an agent reads this -->',
  'an <b>unclosed tag',
])('%s is shown as typed', async (text) => {
  expect(textOf(await render(text)).trim()).toBe(text);
});

test('Markdown and fences inside a pseudo tag still render', async () => {
  const html = await render('<HARD-GATE>\n**Stop** here.\n```sh\necho <x>\n```\n</HARD-GATE>');
  expect(textsOf(html, '.placeholder')).toEqual(['<HARD-GATE>', '</HARD-GATE>']);
  expect(textsOf(html, 'strong')).toEqual(['Stop']);
  expect(textsOf(html, 'code')).toEqual(['echo <x>']);
});

test('harmless HTML is rendered, less its attributes', async () => {
  const html = await render(
    '<details open class="x">\n<summary>More</summary>\n\nPress <kbd onclick="x">K</kbd><br>now\n\n</details>',
  );
  const tags = findAll(html, '*').map(({ tagName, attrs }) =>
    [tagName, ...attrs.map(({ name }) => name)].join(' '),
  );
  expect(tags).toEqual(['details open', 'summary', 'p id', 'kbd', 'br']);
});

test('tables, task lists, footnotes, alerts and heading ids are shown as GitHub shows them', async () => {
  const html = await render(
    '## Title {#own}\n\n| a | b |\n| - | -: |\n| 1 | 2 |\n\n- [x] done[^n]\n\n> [!WARNING]\n> Hot.\n\n[^n]: Note.\n\n```nolang\n<x>\n```',
  );
  expect(findAll(html, 'h2').map((heading) => [attribute(heading, 'id'), textOf(heading)])).toEqual([
    ['own', 'Title'],
  ]);
  expect(findAll(html, 'td').map((cell) => attribute(cell, 'align'))).toEqual([undefined, 'right']);
  expect(attribute(findAll(html, 'input')[0], 'checked')).toBe('');
  expect(textsOf(html, '.warning')).toEqual(['warningHot.']);
  expect(textsOf(html, '.footnotes')[0]).toContain('Note.');
  expect(textsOf(html, 'code')).toEqual(['<x>']);
});

test('the title may follow a comment, and a quoted heading is not in the outline', async () => {
  const { title, outline, html } = await rendered('<!-- MIT -->\n\n# Ours\n\n## Own\n\n> ## Quoted');
  expect(title?.text).toBe('Ours');
  expect(outline.map(({ text }) => text)).toEqual(['Own']);
  expect(textOf(parseFragment(html))).toMatch(/^<!-- MIT -->\s*Own.*Quoted/s);
});

test('neither an alert nor a footnote gains a line', async () => {
  expect(findAll(await render('> [!TIP]  \n> Rest.'), 'br')).toEqual([]);
  const [notes] = findAll(await render('Cited[^n]\n\n[^n]: Note.'), '.footnotes');
  expect(textsOf(notes, 'p')).toEqual(['Note. ↩']);
});

test.for([
  ['width="120px" height="40"', ['width=120']],
  ['width="50%"', ['width=50%']],
  ['height="40px"', ['height=40']],
  ['width="wide" height="4em"', []],
])('an image with %s keeps %j', async ([typed, kept]) => {
  const [image] = findAll(await render(`<img src="data:image/png;base64,AAAA" ${typed}>`), 'img');
  const sizes = image.attrs.filter(({ name }) => ['width', 'height'].includes(name));
  expect(sizes.map(({ name, value }) => `${name}=${value}`)).toEqual(kept);
});

/** Each `@` becomes a word that occurs nowhere else. */
const BLOCKS = [
  ...['When to use', 'Owns', 'Procedure', 'Preflight', 'Guardrails', 'Done', 'Step 1', 'Workflow'].flatMap(
    (title) => [`## ${title}`, `## ${title}: @`],
  ),
  ...['# @', '## @', '### @', '###### @', '@\n===', '@\n---', '##', '---', '@ *@* **@** ~~@~~ `@`', '@  \n@'],
  ...[
    '**Not this skill:** @',
    '- @\n  - @\n- [ ] @',
    '3. @\n\n   @\n4. @',
    '> @\n> ## @',
    '> [!NOTE]\n> @',
    '> [!TIP] @',
  ],
  ...[
    '```@ @\n@\n```',
    '    @',
    '```js\nconst @ = "@";\n```',
    '| @ | @ |\n| - | - |\n| @ | @ | @ |',
    '@[^a]',
    '[^a]: @',
    '[^b]: @\n\n    @',
  ],
  ...[
    '[@](nowhere.md)',
    '[@](https://example.com)',
    '![@](nowhere.png)',
    '[@]: https://example.com/@',
    '[[@]]',
    '<@>',
    '<@>\n@\n</@>',
  ],
  ...[
    '<!-- @ -->',
    '<details>\n<summary>@</summary>',
    '</details>',
    '<div>@',
    '<b>@</b> <i>@',
    '<table><tr><td>@</table>',
    '<style>@</style>',
    '<script>\n@',
    '<textarea>@</textarea>',
    '<?@ ?>',
    '<![CDATA[@]]>',
  ],
];

test('no text of a SKILL.md is lost from its page', async () => {
  const blocks = fc.array(fc.tuple(fc.constantFrom(...BLOCKS), fc.constantFrom('\n\n', '\n\n', '\n')), {
    maxLength: 25,
    size: 'max',
  });
  const skeleton = fc.constantFrom('', '\n\n## When to use\n\n@\n\n## Guardrails\n\n@\n\n## Done\n\n@\n\n');
  const samples = (await fc.sample(fc.tuple(blocks, skeleton, blocks))).map((parts, at) => {
    let count = 0;
    const frontmatter = `---\nname: case-${at}\ndescription: @\nwhen_to_use: @\nown-key: @ # @\n---\n`;
    return (frontmatter + parts.flat(2).join('')).replaceAll('@', () => `word${count++}x`);
  });
  const site = await buildSite(
    Object.fromEntries(samples.map((text, at) => [`skills/case-${at}/SKILL.md`, text])),
    ['--allow-errors'],
  );
  samples.forEach((text, at) => {
    const page = site.page(`skills/case-${at}/`);
    // The outline and the findings quote the skill, and so could hide a loss.
    const shown = [...textsOf(page, '.prose'), ...textsOf(page, '.wrapped')].join(' ');
    expect(
      text.match(/word\d+x/g).filter((word) => !shown.includes(word)),
      text,
    ).toEqual([]);
  });
});
