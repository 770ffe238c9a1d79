import { expect, test } from 'vitest';
import { buildSite, linksIn, textsOf } from '../support/site.ts';
import { skill } from '../support/skills.ts';

test('a source shows its tag, and links to its repository and commit', async () => {
  const ref = '0123456789abcdef0123456789abcdef01234567';
  const sources = [{ name: 'tools', repo: 'example/skills', ref, track: 'v1.2.0', skills: ['pdf'] }];
  const site = await buildSite({ ...skill('deploy'), 'upstream.json': JSON.stringify({ sources }) }, [
    '--allow-errors',
  ]);
  const page = site.page('sources/tools/');
  expect(linksIn(site.page('base-layer/'), '.cards')).toEqual({ tools: '/sources/tools/' });
  expect(textsOf(page, 'dd')).toContain('v1.2.0');
  expect(linksIn(page, '.facts')).toEqual({
    'example/skills': 'https://github.com/example/skills',
    [ref]: `https://github.com/example/skills/commit/${ref}`,
  });
});
