import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { skill, skillText } from '../support/skills.ts';
import { load } from './load.ts';

const files = {
  ...skill('other'),
  ...skill('test'),
  ...skill('code-review'),
  'skills/group/far/SKILL.md': skillText('far'),
  'skills/other/references/o.md': '',
  'skills/a/references/a b.md': '',
  'skills/a/references/cafe\u0301.md': '',
  'skills/a/x.md': '',
  'skills/a/map.png': '',
  'docs/guide.md': '',
  'package.json': '',
  'upstream.json': JSON.stringify({
    sources: [{ name: 'up', repo: 'org/repo', ref: 'a'.repeat(40), license: 'MIT', skills: ['pinned'] }],
  }),
};

function describeTarget({ kind, skill, file, path, location, name, anchor, caseMatch }) {
  const place = file?.location ?? (skill && `${skill.path}/${path}`) ?? location ?? name;
  return [kind, place + (anchor ? `#${anchor}` : ''), caseMatch].filter(Boolean).join(' ');
}
const skillWith = async (body, more) =>
  (await load({ ...files, ...skill('a', { body }), ...more })).skills[0];
const targetsOf = async (body, more) =>
  (await skillWith(body, more)).entry.links.map(({ target }) => describeTarget(target));

test.each([
  ['[x](../other/SKILL.md#done)', 'file skills/other/SKILL.md#done'],
  ['[x](../other/)', 'file skills/other/SKILL.md'],
  ['[x](../far/SKILL.md)', 'file skills/group/far/SKILL.md'],
  ['[x](../other/references/o.md)', 'file skills/other/references/o.md'],
  ['[x](references/a%20b.md)', 'file skills/a/references/a b.md'],
  ['[x](<references/a b.md> "Title")', 'file skills/a/references/a b.md'],
  ['[x](references/café.md)', 'file skills/a/references/cafe\u0301.md'],
  ['[x](./x.md?plain=1#%E4%B8%AD)', 'file skills/a/x.md#中'],
  ['[x][1]\n\n[1]: x.md', 'file skills/a/x.md'],
  ['[x](${CLAUDE_SKILL_DIR}/x.md)', 'file skills/a/x.md'],
  ['[x](#done)', 'file skills/a/SKILL.md#done'],
  ['[x](references/)', 'folder skills/a/references'],
  ['![x](map.png)', 'file skills/a/map.png'],
  ['<img src="map.png">', 'file skills/a/map.png'],
  ['[x](gone%.md)', 'missing skills/a/gone%.md'],
  ['[x](X.MD)', 'missing skills/a/X.MD skills/a/x.md'],
  ['[x](../Other/SKILL.md)', 'missing skills/Other/SKILL.md skills/other/SKILL.md'],
  ['[x](../../docs/guide.md#top)', 'repository docs/guide.md#top'],
  ['[x](/docs/guide.md)', 'repository docs/guide.md'],
  ['[x](../../../x.md)', 'outside ../x.md'],
  ['[x](../pinned/SKILL.md)', 'pinned pinned'],
  ['`x.md`', 'file skills/a/x.md'],
  ['`X.md`', 'missing skills/a/X.md skills/a/x.md'],
  ['`docs/guide.md`', 'repository docs/guide.md'],
  ['`references/gone.md`', 'missing skills/a/references/gone.md'],
  ['`pinned`', 'pinned pinned'],
])('%j leads to %s', async (body, target) => {
  expect(await targetsOf(body)).toEqual([target]);
});

test.each([
  '```\n[x](gone.md) references/gone.md `other` [[x]]\n```',
  '`Class[T](x)`',
  '`references/*.md` `references/<name>.md` `{a,b}/c.md` `package.json` `/etc/hosts`',
  '[x](<path>/x.md) [y](references/{name}.md)',
  '[x](https://example.com/gone.md) [y](mailto:a@example.com) [z](//example.com/a)',
  'Write a test for the other case, and/or a unit/test for me@other.org.',
  '`a`',
  '<!-- [x](gone.md) -->',
  '[[ -f x ]] and [[Anything]]',
])('%j leads nowhere', async (body) => {
  expect(await targetsOf(body)).toEqual([]);
});

test("a supporting file's link may start from the skill's folder", async () => {
  const { files } = await skillWith('', { 'skills/a/references/r.md': '[x](x.md) [y](../x.md)' });
  const { links } = files.find(({ path }) => path === 'references/r.md');
  expect(links.map(({ target }) => target.file.path)).toEqual(['x.md', 'x.md']);
});

describe('relations', () => {
  test.each([
    '[it](../code-review/SKILL.md)',
    '`code-review`',
    '**code-review**',
    '/code-review',
    '@code-review',
    'team:code-review',
    '`/code-review`',
    'the code-review skill',
    '[[code-review]]',
  ])('%s relates both skills', async (mention) => {
    const [relation, ...more] = (await skillWith(`First. Then use ${mention} for it. Last.`)).relations;
    expect(more).toEqual([]);
    expect(relation).toMatchObject({
      kind: 'names',
      sentence: expect.stringMatching(/^Then use .* for it\.$/),
    });
    expect(relation.skill.relations.map(({ kind, skill }) => [kind, skill.name])).toEqual([
      ['named-by', 'a'],
    ]);
  });

  test('the boundary defers to the skills that it names', async () => {
    const { relations } = await skillWith('See `other`.\n\nNot this skill: use `other`.');
    expect(relations).toMatchObject([{ kind: 'defers-to', sentence: 'Not this skill: use other.' }]);
  });
});

describe('wikilinks', () => {
  const nodes = Object.fromEntries(
    ['node', 'Two Words', 'c++', 'c', 'other'].map((name) => [`skills/a/nodes/${name}.md`, '']),
  );

  test.each([
    ['[[node]]', 'file skills/a/nodes/node.md'],
    ['[[nodes/node|Label]]', 'file skills/a/nodes/node.md'],
    ['| a |\n|-|\n| [[nodes/node\\|Label]] |', 'file skills/a/nodes/node.md'],
    ['[[node.md#Some Part]]', 'file skills/a/nodes/node.md#some-part'],
    ['[[two-words]]', 'file skills/a/nodes/Two Words.md'],
    ['[[c++]]', 'file skills/a/nodes/c++.md'],
    ['[[c]]', 'file skills/a/nodes/c.md'],
    ['[[other]]', 'file skills/a/nodes/other.md'],
    ['[[test#done]]', 'file skills/test/SKILL.md#done'],
    ['![[map.png]]', 'file skills/a/map.png'],
    ['[[gone]] [[ -f x ]] [[:alpha:]] `[[code]]`', 'missing skills/a/gone'],
  ])('%j leads to %s', async (body, target) => {
    expect(await targetsOf(body, nodes)).toEqual([target]);
  });

  test('each is found where it was typed, whatever surrounds it', async () => {
    const word = fc.constantFrom(
      '[[node]]',
      '[[node|A b]]',
      '[[c#x]]',
      '😀',
      '&amp;',
      '\\*',
      '**bold**',
      '`x`',
      'word',
    );
    const gap = fc.constantFrom(' ', '\n', '\n   ', '\n\n> ', '\n> ', '\n\n- ', '  \n');
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(word, gap), { maxLength: 20 }), async (parts) => {
        const { entry } = await skillWith(parts.flat().join(''), nodes);
        expect(entry.links.map(({ start, end }) => entry.document.text.slice(start, end))).toEqual(
          parts.map(([word]) => word).filter((word) => word.startsWith('[[')),
        );
      }),
    );
  });
});
