import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { parseMarkdown } from '../../src/markdown/parse.ts';
import { walk } from '../../src/markdown/tree.ts';
import { repositoryRoot } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';

const pages = new Map();

/** The relative links and the heading anchors of a Markdown file. */
function readPage(path) {
  if (pages.has(path)) return pages.get(path);
  const page = { links: [], anchors: [] };
  walk(parseMarkdown(readFileSync(path, 'utf8')), (node) => {
    if (node.type === 'heading') page.anchors.push(node.data.anchor);
    if (node.url !== undefined && !URL.canParse(node.url)) page.links.push(node.url);
  });
  pages.set(path, page);
  return page;
}

function brokenLinksIn(path) {
  return readPage(path).links.filter((link) => {
    const [file, anchor] = link.split('#').map(decodeURIComponent);
    const target = file ? join(dirname(path), file) : path;
    // The listing also checks the letter case, which macOS and Windows ignore.
    if (!existsSync(target) || !readdirSync(dirname(target)).includes(basename(target))) return true;
    return anchor !== undefined && !readPage(target).anchors.includes(anchor);
  });
}

const markdownIn = (folder) =>
  readdirSync(join(repositoryRoot, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => folder + name);

test.each([...markdownIn(''), ...markdownIn('docs/')])('every link in %s leads somewhere', (page) => {
  expect(brokenLinksIn(join(repositoryRoot, page))).toEqual([]);
});

test('the README links to every page of the manual', () => {
  const linked = readPage(join(repositoryRoot, 'README.md')).links.map((link) => link.split('#')[0]);
  expect(markdownIn('docs/').filter((page) => !linked.includes(page))).toEqual([]);
});

test('a missing file, image or heading counts as broken', () => {
  const folder = makeFolder({
    'a.md': '# A\n\n[1](b.md#two) [2](#a) [3](b.md#three) [4](#b) [5](B.md) ![6](c.png) `[7](d.md)`',
    'b.md': '## Two',
  });
  expect(brokenLinksIn(join(folder, 'a.md'))).toEqual(['b.md#three', '#b', 'B.md', 'c.png']);
});
