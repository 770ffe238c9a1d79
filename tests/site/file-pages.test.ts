import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { attribute, buildSite, deadLinks, findAll, linksIn, textOf, textsOf } from '../support/site.ts';
import { skill } from '../support/skills.ts';
import { PIXEL } from './sample-library.ts';

const inSkill = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`skills/main/${path}`, content]));

test('every file has a page of its own, whatever its name', async () => {
  const names = [
    'x.md',
    'x.json',
    'x/y.md',
    'x-md',
    'X.md',
    'index.html',
    'a b.md',
    'c#.md',
    '100%.md',
    'q?.txt',
    '说明.md',
    '.env.example',
    '__init__.py',
    '___',
    `${'长'.repeat(80)}.md`,
  ];
  const site = await buildSite(
    { ...skill('main'), ...inSkill(Object.fromEntries(names.map((name, at) => [name, `content${at}end`]))) },
    ['--base', 'org/repo'],
  );
  const addresses = findAll(findAll(site.page('skills/main/'), '.tree')[0], 'a').map((link) =>
    attribute(link, 'href'),
  );
  const shown = addresses
    .slice(1)
    .map((href) => /content(\d+)end/.exec(textOf(site.page(decodeURI(href).replace('/org/repo/', ''))))[1]);
  expect(shown.map((at) => names[at]).sort()).toEqual(names.toSorted());
  expect(deadLinks(site.out, '/org/repo/')).toEqual([]);
});

test('code is highlighted and numbered, images are shown, and the rest is described', async () => {
  const site = await buildSite({
    ...skill('main'),
    ...inSkill({
      'run.py': '\uFEFFimport os\r\nprint("hi")\r\n',
      'pixel.png': PIXEL,
      'icon.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
      'data.bin': Buffer.from([0, 1, 255]),
      'big.txt': 'x'.repeat(256 * 1024 + 1),
      'slow.js': 'a'.repeat(64 * 1024),
      'empty.txt': '',
      'notes.md': '---\nbroken: [\n---\n# Notes\n\nStill *rendered*.',
    }),
  });
  const page = (slug) => site.page(`files/main/${slug}/`);
  const picture = (slug) => attribute(findAll(findAll(page(slug), '.picture')[0], 'img')[0], 'src');
  expect(textsOf(page('run-py'), 'pre')).toEqual(['1\n2', 'import os\nprint("hi")']);
  expect(textsOf(page('run-py'), '.hljs-keyword')).toEqual(['import', 'print']);
  expect(picture('pixel-png')).toBe('/skills/main/pixel.png');
  expect(picture('icon-svg')).toMatch(/^data:image\/svg\+xml/);
  expect(existsSync(join(site.out, 'skills/main/icon.svg'))).toBe(false);
  expect(textsOf(page('data-bin'), '.empty')[0]).toContain('not UTF-8 text');
  expect(textsOf(page('big-txt'), '.empty')[0]).toContain('larger than 256 KiB');
  expect(textsOf(page('slow-js'), 'code')[0]).toHaveLength(64 * 1024);
  expect(textsOf(page('empty-txt'), '.empty')).toEqual(['This file is empty.']);
  expect(textsOf(page('notes-md'), 'em')).toEqual(['rendered']);
});

test('links are rewritten to pages, and one that leads nowhere keeps only its words', async () => {
  const intro = [
    '[sibling](../other/SKILL.md#done) [spaced](references/a%20b.md) [dot](./x.md) [folder](references/)',
    '[outside](../../README.md) [missing](nope.md) [bad anchor](x.md#nope) [web](https://example.com/a)',
    '`references/a b.md` `x.md` `other` [[nodes/a|Label]] [[a#part]] [[other]] [[ -f x ]] ![remote](https://example.com/a.png)',
  ].join('\n');
  const files = {
    ...skill('main', { intro }),
    ...skill('other'),
    ...inSkill({ 'references/a b.md': '[up](../SKILL.md)', 'x.md': 'x', 'nodes/a.md': '## Part' }),
    'README.md': 'Hello',
  };
  const site = await buildSite(files, ['--allow-errors']);
  const page = site.page('skills/main/');
  expect(linksIn(page, '.prose')).toMatchObject({
    sibling: '/skills/other/#done',
    spaced: '/files/main/references-a-b-md/',
    dot: '/files/main/x-md/',
    folder: '/skills/main/#folder.references',
    'bad anchor': '/files/main/x-md/',
    web: 'https://example.com/a',
    'x.md': '/files/main/x-md/',
    other: '/skills/other/',
    Label: '/files/main/nodes-a-md/',
    remote: 'https://example.com/a.png',
  });
  expect(textsOf(page, '.unlinked')).toEqual(['outside', 'missing']);
  expect(textOf(page)).toContain('[[ -f x ]]');
  expect(linksIn(site.page('files/main/references-a-b-md/'), '.prose')).toEqual({ up: '/skills/main/' });
  expect(deadLinks(site.out)).toEqual([]);

  const hosted = await buildSite(
    { ...files, 'skillsite.config.json': '{ "repository": "https://example.com/org/repo" }' },
    ['--allow-errors'],
  );
  expect(linksIn(hosted.page('skills/main/'), '.prose').outside).toBe(
    'https://example.com/org/repo/blob/main/README.md',
  );
});
