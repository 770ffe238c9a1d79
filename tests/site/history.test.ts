import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { commitAll, git, skillsite } from '../support/command.ts';
import { makeFolder, readFiles, writeFiles } from '../support/folders.ts';
import { buildSite, deadLinks, findAll, linksIn, textsOf } from '../support/site.ts';
import { config, skill, skillText } from '../support/skills.ts';

const settings = {
  history: true,
  site: 'https://example.com/docs/',
  repository: 'https://example.com/team/skills',
  retired: { fax: { reason: 'Nobody sends faxes.' } },
};
const deploy = (name, version, more = '') =>
  skill(name, { frontmatter: `version: ${version}\n${more}`, intro: 'Ships a release. '.repeat(30) });
const changesOn = (page) =>
  findAll(page, '.past-change').map((change) => textsOf(change, 'p')[0].replace(/\s+/g, ' '));

function commit(folder, message, files, ...gone) {
  for (const name of gone) rmSync(join(folder, 'skills', name), { recursive: true });
  return commitAll(writeFiles(folder, files), message);
}

function clone(folder, ...flags) {
  const copy = makeFolder();
  git(copy, 'clone', '--quiet', ...flags, pathToFileURL(folder).href, '.');
  return copy;
}

let site, widened;
beforeAll(async () => {
  const folder = makeFolder();
  commit(folder, 'Start', {
    ...deploy('ship', '1.0.0'),
    ...skill('fax'),
    ...skill('lint'),
    ...config(settings),
  });
  widened = commit(folder, 'Let it push', deploy('ship', '1.1.0', 'allowed-tools: Bash(git push)'));
  commit(folder, 'Write a readme', { 'README.md': 'Skills.' });
  commit(folder, 'Rename it', deploy('deploy', '1.1.0', 'allowed-tools: Bash(git push)'), 'ship');
  git(folder, 'checkout', '--quiet', '-b', 'side');
  commit(folder, 'Try a draft', skill('draft'));
  commit(
    folder,
    'Settle on mail',
    skill('mail', { description: 'Sends letters. Use when asked to post one.' }),
    'draft',
    'fax',
  );
  git(folder, 'checkout', '--quiet', '-');
  git(folder, 'merge', '--quiet', '--no-ff', '-m', 'Swap fax for mail', 'side');
  site = await buildSite(folder);
});

const ALL = [
  'retired fax',
  'added mail',
  'renamed deploy, from ship version 1.1.0',
  'changed ship version 1.0.0 → 1.1.0',
  'added fax',
  'added lint',
  'added ship version 1.0.0',
];

test('the changes of the main line are listed newest first, and the feed has each', () => {
  expect(changesOn(site.page('changes/'))).toEqual(ALL);
  expect(site.read('changes/index.html')).toContain('Nobody sends faxes.');
  expect(findAll(site.page('changes/'), '.coverage')).toEqual([]);
  expect(new Set(site.read('feed.xml').match(/<entry><id>[^<]+/g)).size).toBe(ALL.length);
  expect(site.read('feed.xml')).toContain('<link href="https://example.com/docs/skills/deploy/"/>');
  expect(deadLinks(site.out, '/docs/')).toEqual([]);
});

test("a skill's history follows it through a rename, with what changed in meaning and the commit", () => {
  const page = site.page('history/deploy/');
  expect(changesOn(page)).toEqual(ALL.filter((change) => change.includes('ship')));
  expect(textsOf(page, 'li')).toContain('allowed-tools widened by: “Bash(git push)”');
  expect(site.read('history/deploy/index.html')).toContain(`${settings.repository}/commit/${widened}`);
  expect(linksIn(site.page('skills/deploy/'), '.source-links').History).toBe('/docs/history/deploy/');
});

test('a shallow clone leaves out its oldest commit, and a rebuild notices more commits', async () => {
  const folder = clone(site.library, '--depth=3');
  const { page, out, read } = await buildSite(folder);
  expect(changesOn(page('changes/'))).toEqual(ALL.slice(0, 3));
  expect(textsOf(page('history/lint/'), '.coverage')[0]).toContain('Older ones are not shown.');

  git(folder, 'fetch', '--quiet', '--unshallow');
  await skillsite(folder, ['build', '--out', out]);
  expect(readFiles(out)).toEqual(readFiles(site.out));

  git(folder, 'commit', '--quiet', '--amend', '-m', 'Say it better');
  await skillsite(folder, ['build', '--out', out]);
  expect(read('feed.xml')).toContain('Say it better');
});

test('a partial clone is not filled in, and the page says what is missing', async () => {
  git(site.library, 'config', 'uploadpack.allowFilter', 'true');
  const { page } = await buildSite(clone(site.library, '--filter=blob:none'));
  expect(textsOf(page('changes/'), '.coverage')[0]).toContain('could not be read');
});

test('a count bounds it, and it is off unless the config asks', async () => {
  const folder = writeFiles(clone(site.library), config({ ...settings, history: { changes: 3 } }));
  const { page } = await buildSite(folder);
  expect(changesOn(page('changes/'))).toEqual(ALL.slice(0, 3));
  expect(textsOf(page('changes/'), '.coverage')[0]).toContain('Older ones are not shown.');

  const { out } = await buildSite(writeFiles(folder, config({})));
  expect(['history', 'changes', 'feed.xml'].filter((path) => existsSync(join(out, path)))).toEqual([]);
});

test("a plugin's copy of a skill comes and goes without being a change to the skill", async () => {
  const folder = makeFolder();
  const manifest = { 'plugins/kit/.claude-plugin/plugin.json': '{"name": "kit"}' };
  commit(folder, 'Start', { ...skill('lint'), ...manifest, ...config({ history: true }) });
  commit(folder, 'Copy it', { 'plugins/kit/skills/lint/SKILL.md': skillText('lint') });
  commit(folder, 'Drop the copy', {}, '../plugins/kit/skills');
  expect(changesOn((await buildSite(folder, ['--allow-errors'])).page('changes/'))).toEqual(['added lint']);
});

test('a library in a subfolder tells an override from a new skill', async () => {
  const upstream = makeFolder(skill('base'), 'upstream');
  const sources = [
    { name: 'up', repo: upstream, ref: commitAll(upstream), license: 'MIT', skills: ['base'] },
  ];
  const top = makeFolder();
  const folder = writeFiles(join(top, 'docs'), {
    ...skill('own'),
    ...config({ history: true }),
    'upstream.json': JSON.stringify({ sources }),
  });
  await skillsite(folder, ['vendor', 'sync']);
  commitAll(top);
  writeFiles(folder, skill('base', { intro: 'Ours.' }));
  commitAll(top);
  const page = (await buildSite(folder)).page('history/base/');
  expect(changesOn(page)).toEqual(['changed base', 'added base']);
  expect(textsOf(page, 'li')).toContainEqual(expect.stringContaining('now overridden'));
});
