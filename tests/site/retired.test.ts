import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { mcpOutputs } from '../privacy/outputs.ts';
import { commitAll, git, skillsite } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { attribute, buildSite, deadLinks, findAll, linksIn, textsOf } from '../support/site.ts';
import { installWithClient, plainHost } from '../support/skills-client.ts';
import { config, skill } from '../support/skills.ts';

const description = 'Rotates the keys of a vault. Use when asked to rotate or renew keys.';
const retired = {
  push: { replacedBy: 'ship' },
  ship: { replacedBy: 'deploy' },
  kept: { replacedBy: 'deploy' },
  fax: { reason: 'Nobody sends faxes.' },
  deploy: { reason: 'This name was taken again.' },
};
const OWN_RULES = '/skills/kept /elsewhere/ 302\n/* /404.html 404\n';

let site;
beforeAll(async () => {
  site = await buildSite({
    ...skill('deploy'),
    ...skill('alpha', {
      description,
      frontmatter: 'metadata:\n  deprecated: Too slow.\n  replaced-by: omega',
    }),
    ...skill('omega', { description, frontmatter: 'metadata:\n  deprecated: false' }),
    ...config({ retired, site: 'https://example.com' }),
    'public/_redirects': OWN_RULES,
  });
});

test('the page of an old name leads to the end of its chain, or says why it was retired', () => {
  const refresh = (name) =>
    findAll(site.page(`skills/${name}/`), 'meta').find((meta) => attribute(meta, 'http-equiv') === 'refresh');
  expect(attribute(refresh('push'), 'content')).toBe('0; url=/skills/deploy/');
  expect([refresh('fax'), refresh('deploy')]).toEqual([undefined, undefined]);
  expect(site.read('skills/fax/index.html')).toContain('Nobody sends faxes.');
  expect(site.read('skills/push/SKILL.md')).toBe(site.read('skills/deploy/SKILL.md'));
  expect(site.read('sitemap.xml')).not.toMatch(/push|fax/);
  expect(deadLinks(site.out)).toEqual([]);
});

test("_redirects has the old addresses above the library's own rules, which win for their address", () => {
  const text = site.read('_redirects');
  expect(text).toContain('/skills/push/ /skills/deploy/ 301\n');
  expect(text).not.toContain('/skills/kept/ ');
  expect(text.endsWith(OWN_RULES)).toBe(true);
  expect(site.stderr).not.toContain('_redirects');
});

test('the skills client installs the successor from an old address', async () => {
  const host = await plainHost(site.out);
  onTestFinished(() => void host.close());
  expect((await installWithClient(`${host.url}skills/push/`)).names).toEqual(['deploy']);
  expect((await installWithClient(`${host.url}skills/fax/`)).names).toEqual([]);
});

test('show and MCP follow an old name, and say so', async () => {
  const shown = await skillsite(site.library, ['show', 'push']);
  expect(shown.stdout).toContain('name: deploy');
  expect(shown.stderr).toContain('"push" was replaced by "deploy".');
  const gone = await skillsite(site.library, ['show', 'fax']);
  expect([gone.status, gone.stderr]).toEqual([2, expect.stringContaining('Nobody sends faxes.')]);

  const answers = new Map(await mcpOutputs(site.library, [{ name: 'push' }, { name: 'alpha' }]));
  expect(answers.get('skill_read {"name":"push"}')).toMatch(/name: deploy.*was replaced by/);
  expect(answers.get('skill_read {"name":"alpha"}')).toContain('is deprecated');
  expect(answers.get('skill_list {}')).toContain('"deprecated":true,"replacedBy":"omega"');
});

test('a deprecated skill has a banner, a catalog field and a lower rank', async () => {
  expect(linksIn(site.page('skills/alpha/'), '.deprecation')).toEqual({ omega: '/skills/omega/' });
  expect(textsOf(site.page('skills/alpha/'), '.deprecation')[0]).toContain('Too slow.');
  expect(findAll(site.page('skills/omega/'), '.deprecation')).toEqual([]);
  const { skills } = JSON.parse(site.read('catalog.json'));
  expect(skills.map(({ deprecated }) => deprecated)).toEqual([true, false, false]);
  const found = async (query) => (await skillsite(site.library, ['search', query])).stdout;
  expect(await found('rotate keys')).toMatch(/omega[^]*alpha/);
  expect(await found('alpha')).toMatch(/^\W*alpha/);
});

async function findings(folder, ...args) {
  const { stdout } = await skillsite(folder, ['validate', '--format', 'json', ...args]);
  return JSON.parse(stdout).diagnostics.map(({ rule, message, hint }) => `${rule}: ${message} ${hint}`);
}

test('--since prints the entry for a rename and a removal, once each, and none for an internal skill', async () => {
  const body = (word) => ({
    description: `Use when asked about ${word.repeat(80)}.`,
    intro: word.repeat(99),
  });
  const folder = makeFolder({
    ...skill('ship', body('a')),
    ...skill('fax', body('b')),
    ...skill('hush', { ...body('c'), frontmatter: 'metadata:\n  internal: true' }),
    ...skill('other'),
  });
  commitAll(folder);
  git(join(folder, 'skills'), 'rm', '-r', 'ship', 'fax', 'hush');
  writeFiles(folder, skill('deploy', body('a')));
  expect(await findings(folder, '--since', 'HEAD')).toEqual([
    expect.stringMatching(/^retired-entry-missing.*: "ship": {"replacedBy": "deploy"}$/),
    expect.stringMatching(/^retired-entry-missing.*: "fax": {}$/),
  ]);
  writeFiles(folder, config({ retired: { ship: { replacedBy: 'deploy' }, fax: {} } }));
  expect(await findings(folder, '--since', 'HEAD')).toEqual([]);
});

test('a loop and a dead end are each told once', async () => {
  const to = (replacedBy) => ({ replacedBy });
  const folder = makeFolder({
    ...skill('deploy', { frontmatter: 'metadata:\n  replaced-by: deploy' }),
    ...config({ retired: { a: to('b'), b: to('c'), c: to('b'), d: to('e'), e: to('nothing') } }),
  });
  expect(await findings(folder)).toEqual([
    expect.stringContaining('"deploy" → "deploy"'),
    expect.stringContaining('"b" → "c" → "b"'),
    expect.stringContaining('"e" is replaced by "nothing"'),
  ]);
});
