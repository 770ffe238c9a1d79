import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadLibrary } from '../../src/library/load-library.ts';
import { pickSkill } from '../../src/model/skill-lookup.ts';
import { commitAll, git, skillsite } from '../support/command.ts';
import { executable, makeFolder, writeFiles } from '../support/folders.ts';
import { buildSite } from '../support/site.ts';
import { config, skill, skillText } from '../support/skills.ts';
import {
  edit,
  list,
  makeRepository,
  read,
  readJson,
  refused,
  stateOf,
  vendor,
  vendorOk,
} from './upstream.ts';

const LICENSE = 'MIT License\n\nPermission is hereby granted.\n';
const INTERNAL = { frontmatter: 'metadata:\n  internal: true\n' };
const marketplace = (...plugins) => ({
  '.claude-plugin/marketplace.json': JSON.stringify({ name: 'team', owner: { name: 'Team' }, plugins }),
});
const hooks = (command) => JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } });
const kit = {
  LICENSE,
  ...marketplace(
    { name: 'old-kit', source: './plugins/kit' },
    { name: 'kit', source: './plugins/kit', category: 'ops' },
    { name: 'far', source: { source: 'github', repo: 'acme/far' } },
  ),
  'plugins/kit/.claude-plugin/plugin.json': JSON.stringify({ name: 'kit', skills: ['./skills/payroll'] }),
  'plugins/kit/hooks/hooks.json': hooks('${CLAUDE_PLUGIN_ROOT}/scripts/stop.sh'),
  'plugins/kit/scripts/stop.sh': executable('#!/bin/sh\necho stop\n'),
  'plugins/kit/skills/deploy/SKILL.md': skillText('deploy', { intro: 'Then use `commit`.\n' }),
  'plugins/kit/skills/commit/SKILL.md': skillText('commit'),
  'plugins/kit/skills/payroll/SKILL.md': skillText('payroll', INTERNAL),
  'tools/tests/fixtures/sample/SKILL.md': skillText('sample'),
  'extras/notes/SKILL.md': skillText('notes'),
};
const namesIn = async (library) => (await loadLibrary(library)).skills.map(({ name }) => name);

async function following(files = kit, ...args) {
  const [upstream, library] = [makeRepository(files, 'red'), makeFolder(config({ preset: 'spec' }))];
  return { upstream, library, ...(await vendorOk(library, 'add', upstream.path, '--follow', ...args)) };
}

describe('two followed sources', () => {
  let red, blue, library, said, hub;
  beforeAll(async () => {
    ({ upstream: red, library, ...said } = await following(kit, '--owner', 'Team Red'));
    blue = makeRepository(
      {
        LICENSE,
        ...marketplace({ name: 'kit', source: './' }),
        ...skill('commit', { intro: 'Blue words.\n' }),
        ...skill('review', { intro: 'Run `commit`, and never `deploy`.\n' }),
        'src/private.ts': 'The rest of the repository.',
      },
      'blue',
    );
    said.second = await vendorOk(library, 'add', blue.path, '--follow');
    hub = await loadLibrary(library);
  });

  test('give every public skill, and say what stays out', () => {
    expect(hub.skills.map(({ name }) => name)).toEqual(['commit', 'commit', 'deploy', 'notes', 'review']);
    expect(said.stderr).toMatch(/1 internal skill[^]*1 test fixture: sample[^]*other repositories: far/);
    expect(JSON.stringify(stateOf(library))).not.toMatch(/payroll|private\.ts/);
  });

  test('give each plugin once and whole, and settle a shared name by source', () => {
    expect(hub.plugins.map(({ name, category, hooks }) => [name, category, hooks.length])).toEqual([
      ['red-kit', 'ops', 1],
      ['blue-kit', undefined, 0],
    ]);
    expect(stateOf(library)['upstream/red/kit.plugin/scripts/stop.sh']).toMatch(/^755/);
    expect(said.second.stderr).toMatch(
      /Several plugins are named "kit", so that of red is published as "red-kit"/,
    );
  });

  test('keep their namesakes apart, and their links to themselves', () => {
    const related = (name) => pickSkill(hub.skills, name).relations.map(({ skill }) => skill.path);
    expect(pickSkill(hub.skills, 'blue:commit').entry.document.text).toContain('Blue words.');
    expect(() => pickSkill(hub.skills, 'commit')).toThrow('the name of 2 skills');
    expect(() => pickSkill(hub.skills, 'blue:deploy')).toThrow('no skill named "deploy"');
    expect(related('deploy')).toEqual(['upstream/red/kit.plugin/skills/commit']);
    expect(related('review')).toEqual(['upstream/blue/kit.plugin/skills/commit']);
  });

  test('give the dates of their own commits', () => {
    const seconds = Number(git(red.path, 'log', '-1', '--format=%ct'));
    expect(hub.upstream[0].changed['upstream/red/kit.plugin/skills/deploy']).toBe(seconds);
  });

  test('come back the same from the manifest alone, and agree with their sources', async () => {
    const fresh = makeFolder({
      ...config({ preset: 'spec' }),
      'upstream.json': read(library, 'upstream.json'),
    });
    await vendorOk(fresh, 'sync');
    expect(stateOf(fresh)).toEqual(stateOf(library));
    await vendorOk(fresh, 'verify', '--remote');
  });

  test('an entry or a hook that was changed by hand fails, and so does a plugin dropped from the lock', async () => {
    const copy = makeFolder();
    cpSync(library, copy, { recursive: true });
    edit(copy, 'upstream/red/.claude-plugin/marketplace.json', 'ops', 'other');
    edit(copy, 'upstream/red/kit.plugin/hooks/hooks.json', 'stop.sh', 'other.sh');
    const lock = readJson(copy, 'upstream.lock.json');
    lock.sources[0].skills = [];
    writeFiles(copy, { 'upstream.lock.json': JSON.stringify(lock) });
    const { stdout } = await vendor(copy, 'verify', '--remote');
    for (const words of [
      'marketplace.json was edited',
      'vendor patch kit',
      '"kit.plugin" is not what blue gives',
    ])
      expect(stdout.replace(/\s+/g, ' ')).toContain(words);
  });
});

test('an update takes what is new, keeps a patch on a plugin, and says when your own skill begins to override', async () => {
  const { upstream, library } = await following(kit, '--except', 'notes,kit:commit');
  expect(await namesIn(library)).toEqual(['deploy']);
  edit(library, 'upstream/red/kit.plugin/scripts/stop.sh', 'echo stop', 'echo ours');
  await vendorOk(library, 'patch', 'kit');
  writeFiles(library, skill('lint'));
  upstream.change({
    'extras/lint/SKILL.md': skillText('lint', { intro: 'Theirs.\n' }),
    'plugins/kit/skills/undo/SKILL.md': skillText('undo'),
    'plugins/kit/hooks/hooks.json': hooks('echo changed'),
    'extras/unwanted/SKILL.md': skillText('unwanted'),
  });
  await vendorOk(library, 'add', upstream.path, '--except', 'unwanted');
  const { stdout, stderr } = await vendorOk(library, 'update');
  expect(stdout).toContain('echo changed');
  expect(stderr).toContain('Your own skills/lint overrides red:lint.');
  expect(await namesIn(library)).toEqual(['deploy', 'lint', 'undo']);
  expect(read(library, 'upstream/red/kit.plugin/scripts/stop.sh')).toContain('echo ours');

  await vendorOk(library, 'remove', 'undo', 'red:lint');
  expect(readJson(library, 'upstream.json').sources[0].except).toEqual([
    'notes',
    'kit:commit',
    'unwanted',
    'kit:undo',
    'lint',
  ]);
  await vendorOk(library, 'add', upstream.path, 'notes');
  expect(await namesIn(library)).toEqual(['deploy', 'lint', 'notes']);
  await vendorOk(library, 'verify');
});

test('--plugin takes one plugin by any of its names, and only what is new upstream is named', async () => {
  const [upstream, library] = [makeRepository(kit, 'red'), makeFolder()];
  expect(await refused(library, ['add', upstream.path, '--plugin', 'far'])).toContain('another repository');
  expect(await refused(library, ['add', upstream.path, '--follow', '--except', 'note'])).toContain(
    '"notes"?',
  );
  await vendorOk(library, 'add', upstream.path, 'deploy');
  await vendorOk(library, 'add', upstream.path, '--plugin', 'old-kit');
  expect(list(library, 'upstream/red')).toEqual(['.claude-plugin', 'LICENSE', 'kit.plugin']);

  upstream.change({
    'extras/lint/SKILL.md': skillText('lint'),
    'more/.claude-plugin/plugin.json': '{"name":"more"}',
  });
  const news = 'has 1 new skill (lint) and 1 new plugin (more), which an update does not take';
  expect((await vendor(library, 'outdated')).stdout).toContain(news);
  expect((await vendorOk(library, 'update')).stderr).toContain(news);
  await vendorOk(library, 'remove', 'kit');
  expect(existsSync(join(library, 'upstream'))).toBe(false);
});

test('a source that cannot be reached is reported, and holds back no other', async () => {
  const { upstream, library } = await following({ LICENSE, ...skill('one') });
  const other = makeRepository({ LICENSE, ...skill('two') }, 'blue');
  await vendorOk(library, 'add', other.path, '--follow');
  other.change(skill('three'));
  rmSync(upstream.path, { recursive: true });
  const { status, stdout, stderr } = await vendor(library, 'update');
  expect(stdout).toContain('apart from red');
  expect([status, await namesIn(library)]).toEqual([2, ['one', 'three', 'two']]);
  expect(stderr).toContain('red was not updated');
});

test.each(['--follow', '--plugin=kit'])(
  'with %s, a patch and an exception follow what is renamed or moved',
  async (flag) => {
    const [upstream, library] = [makeRepository(kit, 'red'), makeFolder(config({ preset: 'spec' }))];
    await vendorOk(library, 'add', upstream.path, flag, '--except', 'kit:commit,notes');
    edit(library, 'upstream/red/kit.plugin/scripts/stop.sh', 'echo stop', 'echo ours');
    await vendorOk(library, 'patch', 'kit');
    git(upstream.path, 'mv', 'plugins/kit', 'plugins/box');
    upstream.change({
      'plugins/box/.claude-plugin/plugin.json': '{"name":"box"}',
      '.claude-plugin/marketplace.json': JSON.stringify({
        name: 'team',
        plugins: [{ name: 'box', source: './plugins/box' }],
        renames: { kit: 'case', case: 'box' },
      }),
    });
    expect((await vendor(library, 'outdated')).stdout).not.toContain(' new ');
    await vendorOk(library, 'update');
    expect(read(library, 'upstream/red/box.plugin/scripts/stop.sh')).toContain('echo ours');
    expect(await namesIn(library)).toEqual(['deploy']);

    git(upstream.path, 'mv', 'plugins/box/skills/commit', 'extras/commit');
    upstream.change({ 'README.md': 'Moved.' });
    await vendorOk(library, 'update');
    expect(await namesIn(library)).toEqual(['deploy']);
    expect(await refused(library, ['remove', 'box'])).toContain('Copy what you need of the patch');
  },
);

test('folders of one name in a source are taken by their declared names, or else reported', async () => {
  const at = (group, name) => ({ [`skills/${group}/setup/SKILL.md`]: skillText(name, { intro: group }) });
  const { upstream, library } = await following({ LICENSE, ...at('web', 'setup') });
  upstream.change({ ...at('api', 'api-setup'), ...at('db', 'setup') });
  const { stderr } = await vendorOk(library, 'update');
  expect(list(library, 'upstream/red')).toEqual(['LICENSE', 'api-setup', 'setup']);
  expect(stderr).toContain('skills/web/setup is taken, and skills/db/setup is left out');
  await vendorOk(library, 'verify', '--remote');
});

test('what cannot be read of a source is named, and what its config excludes stays out', async () => {
  const { upstream, library } = await following({ LICENSE, ...skill('one') });
  git(
    upstream.path,
    '-c',
    'protocol.file.allow=always',
    'submodule',
    '--quiet',
    'add',
    makeRepository(skill('two')).path,
    'teams/net',
  );
  upstream.change({
    ...skill('draft'),
    ...config({ exclude: ['draft'], laterKey: 1 }),
    '.claude-plugin/marketplace.json': '{',
  });
  const { stderr } = await vendorOk(library, 'update');
  expect(stderr).toMatch(/teams\/net is a submodule[^]*marketplace.json is not valid JSON[^]*laterKey/);
  expect(await namesIn(library)).toEqual(['one']);
});

test('a clash of plugin names is reported when it begins and ends, and its name leads on', async () => {
  const files = { LICENSE, ...marketplace({ name: 'kit', source: './' }), ...skill('one') };
  const [{ library }, blue] = [await following(files), makeRepository(files, 'blue')];
  git(library, 'init', '--quiet');
  commitAll(library, 'Follow red');
  await vendorOk(library, 'add', blue.path, '--follow');
  const diff = await skillsite(library, ['diff', 'HEAD', '--format', 'json']);
  expect(JSON.parse(diff.stdout).plugins).toMatchObject([
    { name: 'blue-kit', status: 'added' },
    { name: 'red-kit', status: 'renamed', previousName: 'kit' },
  ]);
  blue.change(marketplace({ name: 'box', source: './' }));
  expect((await vendorOk(library, 'update')).stderr).toContain('"red-kit" is published as "kit" again');
  const site = await buildSite(library, ['--site', 'https://skills.example.com']);
  expect(JSON.parse(site.read('marketplace.json')).renames).toMatchObject({ 'red-kit': 'kit' });
});

test("a vendored manifest cannot borrow the hub's own files", async () => {
  const manifest = {
    name: 'kit',
    extensions: { 'com.example': { agents: ['./notes'], skills: ['./skills/ours'] } },
  };
  const { library } = await following({
    ...kit,
    'plugins/kit/.claude-plugin/plugin.json': JSON.stringify(manifest),
  });
  const { plugins } = await loadLibrary(writeFiles(library, { 'notes/plans.md': 'Ours.', ...skill('ours') }));
  expect(plugins[0].received.filter(({ location }) => !location.startsWith('upstream/'))).toEqual([]);
  expect(plugins[0].skills.map(({ name }) => name)).toEqual(['commit', 'deploy']);
});

test('a marketplace in a submodule keeps its plugins', async () => {
  const team = makeRepository({
    ...marketplace(
      { name: 'kit', source: './plugins/kit' },
      { name: 'top', source: './', skills: ['./skills/one'] },
    ),
    'plugins/kit/plugin.json': '{"name":"kit"}',
    'plugins/kit/skills/deploy/SKILL.md': skillText('deploy'),
    ...skill('one'),
    ...skill('two'),
  });
  const library = makeFolder(skill('own'));
  commitAll(library);
  git(library, '-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', team.path, 'teams/net');
  const { plugins, marketplaces } = await loadLibrary(library);
  expect(plugins.map(({ name, skills }) => [name, skills.map(({ name }) => name)])).toEqual([
    ['kit', ['deploy']],
    ['top', ['one']],
  ]);
  expect(marketplaces).toEqual([]);
});

test('an update tells namesakes apart, also when your own skill overrides both', async () => {
  const { upstream, library } = await following({ LICENSE, ...skill('commit') });
  await vendorOk(library, 'add', makeRepository({ LICENSE, ...skill('commit') }, 'blue').path);
  upstream.change(skill('commit', { intro: 'Newer.\n' }));
  expect((await vendorOk(library, 'update', '--dry-run')).stdout).toContain('red:commit');
  writeFiles(library, skill('commit', { intro: 'Ours.\n' }));
  const { skills } = JSON.parse((await vendorOk(library, 'update', '--format', 'json')).stdout);
  expect(skills).toMatchObject([{ path: 'upstream/red/commit', overriddenBy: 'skills/commit' }]);
});
