import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import Slugger from 'github-slugger';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { describe, expect, test } from 'vitest';
import { parseMarkdown } from '../../src/markdown/parse.ts';
import { readDocument } from '../../src/markdown/read-document.ts';
import { plainText, walk } from '../../src/markdown/tree.ts';
import { repositoryRoot } from '../support/command.ts';

const remark = unified().use(remarkParse).use(remarkGfm);

/** Keeps the offsets that the model relies on: where blocks start, and the whole of links and code. */
function comparable({ position, children, ...node }) {
  delete node.data;
  if (/^(heading|code|list|table|link|image|inlineCode|strong)/.test(node.type))
    node.from = position?.start.offset;
  if (/^(heading|link|image|inlineCode|strong)/.test(node.type)) node.to = position?.end.offset;
  return { ...node, children: children?.map(comparable) };
}
function expectAgreement(text) {
  expect(comparable(parseMarkdown(text))).toEqual(comparable(remark.parse(text)));
}

describe('agrees with remark', () => {
  test("on this repository's skills", () => {
    const files = globSync('{skills,upstream}/**/*.md', { cwd: repositoryRoot });
    expect(files.length).toBeGreaterThan(10);
    for (const file of files) {
      const { text, bodyStart } = readDocument(readFileSync(join(repositoryRoot, file)));
      expectAgreement(text.slice(bodyStart));
    }
  });

  test('on generated documents', async () => {
    const words = [
      'word',
      '😀',
      '中文',
      'é',
      '**bold**',
      '_em_',
      '~~gone~~',
      '`co de`',
      '``a`b``',
      '[a](b%20c.md#d "t")',
      '![a](<b c.png>)',
      '[ref]',
      '[a][ref]',
      '[^n]',
      '[[node]]',
      '<https://example.com>',
      'https://example.com/a_b',
      '<kbd>k</kbd>',
      '<T>',
      '&amp;',
      '\\*',
      'a_b_c',
      '2 * 3',
      '$5',
      '{x}',
      '"q"',
      '--flag',
    ];
    const line = fc
      .array(fc.constantFrom(...words), { maxLength: 6 })
      .map((list) => ['Text', ...list].join(' '));
    const forms = [
      '%',
      '%\n%',
      '%  \n%',
      '## %',
      '%\n===',
      '> %\n%',
      '> [!WARNING]\n> %',
      '- %\n  - %',
      '3. %\n\n   %',
      '- [x] %\n- [ ] %',
      '```odd x\n%\n```',
      '- a\n  ~~~\n  %\n  ~~~',
      '| a | b |\n|:-|-:|\n| % | % |',
      '[ref]: x.md',
      '[^n]: %',
      '<details>\n\n%\n\n</details>',
      '<!-- % -->',
      '***',
    ];
    const block = fc
      .tuple(fc.constantFrom(...forms), line)
      .map(([form, text]) => form.replaceAll('%', () => text));
    await fc.assert(fc.property(fc.array(block), (blocks) => expectAgreement(`${blocks.join('\n\n')}\n`)));
  });
});

function typesIn(text) {
  const types = [];
  walk(parseMarkdown(text), ({ type }) => void types.push(type));
  return types;
}

test.each([
  '{braces} {{x}}',
  'a <= b',
  '$5 and $10',
  '--flag -- "a" it\'s ...',
  ':smile: x^2^',
  '<site> and <T>',
  '<HARD-GATE>',
  '<?php',
  '<script>alert(1)</script>',
])('%s stays as typed', (text) => {
  expect(plainText(parseMarkdown(text))).toBe(text);
});

test.each(['example', 'HARD-GATE', 'good_example', 'example type="bad"', 'x:note'])(
  'Markdown inside <%s> is parsed',
  (tag) => {
    const types = typesIn(`<${tag}>\n- **a**\n\`\`\`\nb\n\nc\n\`\`\`\n</${tag.split(' ')[0]}>`);
    expect(types.filter((type) => ['list', 'strong', 'code'].includes(type))).toEqual([
      'list',
      'strong',
      'code',
    ]);
  },
);

test('a rule under a pseudo tag does not make the text above a heading', () => {
  expect(typesIn('<example>\nText\n</example>\n---\n')).toEqual([
    'root',
    'paragraph',
    'text',
    'thematicBreak',
  ]);
});

test('any text parses with nothing of the masking left, and with every span inside it', async () => {
  const piece = fc.constantFrom(
    ...'< > <a <T> </T> ![ [ ]( ) ] ]: " ` ``` # {#x} - | * [[ ]] /a 😀 \0 &lt;'.split(' '),
    ' ',
    '\n',
    '\n\n',
    '\t',
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
      const text = `Start\n\n${pieces.join('')}`;
      expect(JSON.stringify(parseMarkdown(text))).not.toMatch(/\uFDD0|\\u0000/);
      const { headings, blocks, references, fences, comments } = readDocument(Buffer.from(text));
      const spans = [...headings, ...blocks, ...references, ...fences, ...comments];
      expect(spans.filter(({ start, end }) => !(start <= end && end <= text.length))).toEqual([]);
    }),
  );
});

test('repeated headings are numbered as GitHub numbers them', async () => {
  await fc.assert(
    fc.property(fc.array(fc.constantFrom('A', 'a 1', 'a-2', 'a-1-1', 'b')), (titles) => {
      const slugger = new Slugger();
      const { children } = parseMarkdown(titles.map((title) => `## ${title}\n`).join(''));
      expect(children.map(({ data }) => data.anchor)).toEqual(titles.map((title) => slugger.slug(title)));
    }),
  );
});

test.for(['---\nname: a\ndescription: 😀 long text\n---\n', '---\n\n\tname: a\n---  \n'])(
  'nodes have the lines, columns and offsets of the whole file after %j',
  (frontmatter) => {
    const text = `${frontmatter}# Title\n\nSee [this](a.md).\n`;
    const [heading, paragraph] = parseMarkdown(text, frontmatter.length).children;
    expect(heading.position.start).toEqual({ line: 5, column: 1, offset: text.indexOf('# Title') });
    expect(paragraph.children[1].position.start).toEqual({ line: 7, column: 5, offset: text.indexOf('[') });
  },
);
