import { expect, test } from 'vitest';
import { buildSite } from '../support/site.ts';
import { skill } from '../support/skills.ts';

test("a skill's owners are on its page, in its row, among the filters and in the catalog's JSON", async () => {
  const { read } = await buildSite({
    ...skill('a', { frontmatter: 'metadata:\n  owner: ["@web", "<b>"]' }),
    ...skill('b'),
  });
  expect(read('skills/a/index.html')).toMatch(/<dt>Owner<\/dt>\s*<dd>@web, &lt;b&gt;</);
  expect(read('catalog/index.html')).toContain('Owner: @web, &lt;b&gt;');
  expect(read('catalog/index.html')).toContain('<select name="owner"');
  expect(JSON.parse(read('catalog.json')).skills.map(({ owner }) => owner)).toEqual(['@web, <b>', null]);
});
