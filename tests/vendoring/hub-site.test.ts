import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { claudeCode } from '../support/claude-code.ts';
import { argumentsOf, git, repositoryRoot, skillsite } from '../support/command.ts';
import { makeFolder, readFiles, writeFiles } from '../support/folders.ts';
import { buildSite, deadLinks, linksIn, textOf, textsOf } from '../support/site.ts';
import { config, skill, skillText } from '../support/skills.ts';
import { edit, list, makeRepository, read } from './upstream.ts';

const LICENSE = 'MIT License\n\nPermission is hereby granted.\n';
const marketplace = (...plugins) => ({
  '.claude-plugin/marketplace.json': JSON.stringify({ name: 'team', owner: { name: 'Team' }, plugins }),
});
const agent = '---\nname: helper\ndescription: Helps.\n---\n\nHelp.\n';
const hooks = JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: 'command', command: 'echo done' }] }] } });

/** Small stand-ins for the repositories that the guide names, each with a different kind of layout. */
const SOURCES = {
  'getsentry/skills': {
    ...marketplace({ name: 'top', source: './' }),
    ...skill('review'),
    'agents/helper.md': agent,
  },
  'hashicorp/agent-skills': {
    ...marketplace({
      name: 'cloud',
      source: './cloud',
      strict: false,
      mcpServers: { docs: { command: 'docs' } },
    }),
    'cloud/skills/plan/SKILL.md': skillText('plan'),
  },
  'expo/skills': {
    ...marketplace({ name: 'app', source: './app' }, { name: 'old-app', source: './app' }),
    'app/hooks/hooks.json': hooks,
    'app/skills/ship/SKILL.md': skillText('ship'),
  },
  'dotnet/skills': skill('commit', { intro: 'The first way.\n' }),
  'trailofbits/skills': skill('commit', { intro: 'The second way.\n' }),
};

const guide = readFileSync(join(repositoryRoot, 'docs/vendoring.md'), 'utf8');
const [start, updating] = [...guide.matchAll(/```sh\n([^]*?)\n```/g)].map(([, block]) => block.split('\n'));
const repositories = {};
const env = { GIT_CONFIG_COUNT: String(Object.keys(SOURCES).length) };
let hub, site;

async function runLine(line) {
  const result = await skillsite(hub, argumentsOf(line), env);
  expect(result.status, result.stdout + result.stderr).toBe(line.endsWith('outdated') ? 1 : 0);
  return result;
}

beforeAll(async () => {
  for (const [at, [name, files]] of Object.entries(SOURCES).entries()) {
    repositories[name] = makeRepository({ LICENSE, ...files });
    env[`GIT_CONFIG_KEY_${at}`] = `url.${repositories[name].path}.insteadOf`;
    env[`GIT_CONFIG_VALUE_${at}`] = `https://github.com/${name}.git`;
  }
  hub = makeFolder({}, 'hub');
  git(hub, 'init', '--quiet');
  for (const line of start) await runLine(line);
  edit(hub, 'upstream/expo-skills/app.plugin/skills/ship/SKILL.md', 'Never skip', 'Never ever skip');
  await runLine('skillsite vendor patch ship');
  writeFiles(hub, config({ collections: { ours: { include: ['dotnet/skills:*', 'expo-skills:ship'] } } }));
  site = await buildSite(hub, ['--site', 'https://skills.example.com']);
}, 600_000);

test("the guide's commands make one site, with a page and an install address for each source", () => {
  const page = site.page('sources/trailofbits-skills/');
  expect(textsOf(page, 'dd')).toEqual(expect.arrayContaining(['Security team', 'MIT']));
  expect(Object.keys(linksIn(page, '.rows'))).toEqual(['trailofbits-skills:commit']);
  expect(linksIn(site.page('sources/expo-skills/'), '.cards')).toEqual({ app: '/plugins/app/' });
  const namesAt = (address) =>
    JSON.parse(site.read(`${address}.well-known/agent-skills/index.json`)).skills.map(({ name }) => name);
  expect(namesAt('sources/expo-skills/')).toEqual(['ship']);
  expect(namesAt('sources/dotnet-skills/')).toEqual(['commit']);
  expect(namesAt('collections/ours/')).toHaveLength(2);
  expect(deadLinks(site.out)).toEqual([]);
  const pages = Object.entries(readFiles(site.out)).filter(([path]) => path.endsWith('.html'));
  expect(pages.filter(([, html]) => /base layer/i.test(html)).map(([path]) => path)).toEqual([]);
});

test('a patch on a plugin shows on its page, and on that of the skill', () => {
  for (const address of ['plugins/app/', 'skills/ship/'])
    expect(textOf(site.page(address))).toContain('+- Never ever skip');
});

test('list, search and install tell the sources apart', async () => {
  for (const command of ['list', 'search commit'])
    expect((await runLine(`skillsite ${command} --source dotnet/skills`)).stdout.match(/^\S+/gm)).toEqual([
      'dotnet-skills:commit',
    ]);
  const project = makeFolder();
  await skillsite(project, ['install', site.out, 'trailofbits-skills:commit']);
  expect(read(project, '.claude/skills/commit/SKILL.md')).toContain('The second way.');
});

test('Claude Code loads each plugin as it does from its own repository', async () => {
  const { name, owner, plugins, renames } = JSON.parse(site.read('marketplace.json'));
  expect(plugins.map(({ name }) => name)).toEqual(['top', 'cloud', 'app', 'ours']);
  const unpacked = makeFolder({
    '.claude-plugin/marketplace.json': JSON.stringify({
      name,
      owner,
      renames,
      plugins: plugins.map((entry) => ({ ...entry, source: `./${entry.name}` })),
    }),
  });
  for (const { name } of plugins) {
    const files = Object.entries(unzipSync(readFileSync(join(site.out, `marketplace/${name}.zip`))));
    writeFiles(
      join(unpacked, name),
      Object.fromEntries(files.map(([path, bytes]) => [path, Buffer.from(bytes)])),
    );
  }
  const ours = claudeCode();
  expect(await ours.install(unpacked)).toEqual({ top: [], cloud: [], app: [], ours: [] });
  for (const [plugin, source] of Object.entries({
    top: 'getsentry/skills',
    cloud: 'hashicorp/agent-skills',
    app: 'expo/skills',
  })) {
    const theirs = claudeCode();
    await theirs.install(repositories[source].path, [plugin]);
    const parts = await theirs.parts(`${plugin}@team`);
    expect(parts.Skills).toHaveLength(1);
    expect(await ours.parts(`${plugin}@${name}`)).toEqual(parts);
  }
}, 600_000);

test("the guide's update takes what is new", async () => {
  repositories['dotnet/skills'].change(skill('lint'));
  for (const line of updating) await runLine(line);
  expect(list(hub, 'upstream/dotnet-skills')).toEqual(['LICENSE', 'commit', 'lint']);
});
