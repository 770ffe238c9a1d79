import { expect, test } from 'vitest';
import { buildSite, findAll, linksIn, textOf } from '../support/site.ts';
import { skill } from '../support/skills.ts';

test('a page shows a flood as one item, and a build says why it wrote no marketplace', async () => {
  const links = Array.from({ length: 200 }, (_, at) => `- [Page](/docs/${at})`).join('\n');
  const site = await buildSite(
    {
      ...skill('api', { intro: 'See `references/a.md`.' }),
      'skills/api/references/a.md': `${links}\n\n[Hosts](lost.md)`,
    },
    ['--preset', 'spec', '--site', 'http://example.com'],
  );
  for (const address of ['skills/api/', 'health/']) {
    const items = findAll(findAll(site.page(address), '.findings')[0], 'li');
    expect(items.map(textOf)).toEqual([
      expect.stringContaining('There are 200 like this'),
      expect.stringContaining('lost.md'),
    ]);
    expect(Object.keys(linksIn(items[1], '.finding-place'))).toContain('skills/api/references/a.md:202:1');
  }
  expect(site.stderr).toMatch(/No plugin marketplace was written.*http:\/\/example.com is not/);
});
