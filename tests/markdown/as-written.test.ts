import * as fc from 'fast-check';
import { parseFragment } from 'parse5';
import { describe, expect, test } from 'vitest';
import { lineAnchor } from '../../src/markdown/html/line-anchors.ts';
import { parseMarkdown } from '../../src/markdown/parse.ts';
import { isProhibition } from '../../src/markdown/prohibition.ts';
import { readDocument } from '../../src/markdown/read-document.ts';
import { walk } from '../../src/markdown/tree.ts';
import { rendered } from '../support/render.ts';
import { attribute, findAll, textOf, textsOf } from '../support/site.ts';

const render = async (text) => parseFragment((await rendered(text)).html);
const formulas = (html) => findAll(html, '.maths').map((node) => attribute(node, 'title'));

describe('maths', () => {
  test.for([
    ['Take $x^*$ and $y^*$.', ['x^*', 'y^*']],
    ["When $d_i = 1$, add $t_1+t_2$ to $y'$.", ['d_i = 1', 't_1+t_2', "y'"]],
    ['$$\na_1\n=\n\\{b_1\\} \\\\\n- c\n$$', ['a_1\n=\n\\{b_1\\} \\\\\n- c']],
    ['$$ a\n=\nb $$', ['a\n=\nb']],
    ['> $$\n> a\n> =\n> b\n> $$', ['a\n=\nb']],
    ['- item\n\n  $$\n  a\n  =\n  b\n  $$', ['a\n=\nb']],
    [
      'Use \\(\\rho\\|\\beta\\|_1\\) for \\(x\\) and \\(a_i + b_i\\).',
      ['\\rho\\|\\beta\\|_1', 'x', 'a_i + b_i'],
    ],
    ['\\[\n\\text{score}\n=\na \\\\[2pt]\n- b\n\\]', ['\\text{score}\n=\na \\\\[2pt]\n- b']],
    ['> \\[ E = mc^2 \\]\n\n- \\[a_1 = b_1\\]', ['E = mc^2', 'a_1 = b_1']],
    ['```math\n\\sqrt{2}\n```', ['\\sqrt{2}']],
    ['Root $`\\sqrt{3}`$ here', ['\\sqrt{3}']],
    ['| a |\n|-|\n| **$n^2$** |', ['n^2']],
  ])('%j is typeset whole', async ([text, expected]) => {
    const html = await render(text);
    expect(formulas(html)).toEqual(expected);
    expect(findAll(html, 'math')).toHaveLength(expected.length);
    expect([...findAll(html, 'h2'), ...findAll(html, 'em')]).toEqual([]);
  });

  test.for([
    'Pass $ARGUMENTS, then $1 … $2 and $HOME.',
    'It costs $5-$10, or 5$ and 10$, or $$ to $$$.',
    'Join $HOME/$USER, ${A}/${B} and $PWD/$(date).',
    'Set $safeprojectname$ and "$A" or "$".',
  ])('%s stays text', async (text) => {
    expect(textOf(await render(text)).trim()).toBe(text);
  });

  test('an escaped bracket stays text', async () => {
    const text = String.raw`\[word\] \[x\] \[1\] \[my\_file\] \[^1\] file\(s\) \(optional\) \(1\) \[a+b\](url)`;
    expect(textOf(await render(text)).trim()).toBe(text.replaceAll('\\', ''));
  });

  test('in code it stays code, and what cannot be typeset shows its source', async () => {
    const html = await render(
      '`$x^2$` and $\\nope{x_1}$\n\n```sh\n$$\na=b\n$$\n```\n\n```math\n\\frac{\n```',
    );
    expect(textsOf(html, 'code')).toEqual(['$x^2$', '$\\nope{x_1}$', '$$\na=b\n$$', '\\frac{']);
  });

  test('it can set no style, id or link, and its text stays text', async () => {
    const html = await render(
      '$$\\color{red}x \\tag{1} \\label{page} \\text{<img src=x onerror="y">}$$\n\n$\\ref{page}$ $\\href{javascript:x}{y}$ $\\def\\a{\\a\\a}\\a$',
    );
    const names = findAll(html, '.maths').flatMap((node) => findAll(node, '*').flatMap(({ attrs }) => attrs));
    expect(formulas(html)).toHaveLength(1);
    expect(names.filter(({ name }) => /^(style|id|href|src|on.*)$/.test(name))).toEqual([]);
    expect(findAll(html, 'img')).toEqual([]);
  });
});

test('a range keeps its tildes, and two tildes still strike out', async () => {
  const html = await render('Wait 3~5 s, retry **10~20** in `~/a~b`, ~~not 1~2~~.');
  expect(textOf(html).trim()).toBe('Wait 3~5 s, retry 10~20 in ~/a~b, not 1~2.');
  expect([textsOf(html, 'strong'), textsOf(html, 'del')]).toEqual([['10~20'], ['not 1~2']]);
});

test.for([
  ['**提示：**先保存文件。这是**“重点”**内容。', ['提示：', '“重点”']],
  ['**甲：**和**乙：**都行，另：**先**后', ['甲：', '乙：', '先']],
  ['**注意:**先看**(可选)**部分，**メモ。**次へ', ['注意:', '(可选)', 'メモ。']],
])('bold beside punctuation in %s marks its own words', async ([text, bold]) => {
  const html = await render(text);
  expect(textsOf(html, 'strong')).toEqual(bold);
  expect(textOf(html).trim()).toBe(text.replaceAll('*', ''));
});

test('an emoji code is an emoji in prose only', async () => {
  const html = await render(':white_check_mark: at 10:100:20, `:tada:` :no_such: :constructor:');
  expect(textOf(html).trim()).toBe('✅ at 10:100:20, :tada: :no_such: :constructor:');
});

test.for([
  ['Never push to main.', true],
  ['🚫 Never: force a push', true],
  ['Use a token, never a password.', true],
  ['Keys must never be logged.', true],
  ['Do not skip the tests.', true],
  ['The job is idempotent and never fails.', false],
  ['Better late than never.', false],
  ['If it has never run, run it.', false],
  ["Don't hesitate to ask.", false],
])('%s is a prohibition: %s', ([text, expected]) => {
  expect(isProhibition(text)).toBe(expected);
});

const pieces = [
  '$',
  '$$',
  'x^2',
  '~',
  '3~5',
  '**',
  '：',
  '先',
  '`',
  '\n',
  '\n\n',
  '> ',
  '- ',
  ' ',
  '=',
  '[a](',
  ')',
  '|',
  '\\',
  '<b>',
];
const documents = fc
  .array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' })
  .map((parts) => parts.join(''));

test('no stand-in character is left in a tree, and each formula knows its place', async () => {
  await fc.assert(
    fc.property(documents, (text) => {
      const tree = parseMarkdown(text);
      expect(JSON.stringify(tree)).not.toMatch(/[\uFDD0-\uFDD2]/);
      walk(tree, ({ type, position }) => {
        if (type !== 'inlineMath') return;
        expect(text.slice(position.start.offset, position.end.offset)).toMatch(/^\$.*\$$/s);
        expect(position.start.line).toBe(text.slice(0, position.start.offset).split('\n').length);
      });
    }),
    { numRuns: 2000 },
  );
});

test('the anchor of every line is on the page once', async () => {
  const blocks = [
    '## Part',
    'Two\nlines',
    '- a\n  - b\n- c',
    '1. x\n   ```sh\n   y\n   ```',
    '```js\n/* a\n\nb */\n```',
    '```\nopen',
    '    indented\n    more\n    code',
    '| a |\n|-|\n| b |',
    '> [!NOTE]\n> q',
    '> ```\n> q\n> ```',
    '```math\nx\ny\n```',
    '<div>\nraw\n</div>',
    '---',
    '[^n]: Note',
  ];
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...blocks), { maxLength: 6 }), async (parts) => {
      const text = `Intro\n\n${parts.join('\n\n')}\n`;
      const document = readDocument(Buffer.from(text));
      const ids = findAll(await render(text), '*').map((node) => attribute(node, 'id'));
      for (let line = 1; line < text.split('\n').length; line++) {
        const anchor = lineAnchor(document, line);
        if (anchor) expect(ids.filter((id) => id === anchor)).toHaveLength(1);
        if (!parts.includes('```\nopen') && /^( {3}y|b \*\/|\| b \||- c)$/.test(text.split('\n')[line - 1]))
          expect(anchor).toBe(`line.${line}`);
      }
    }),
  );
});
