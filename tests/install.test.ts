import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { findNode20 } from '../scripts/launch/node.js';
import { run } from './support/command.ts';
import { makeFolder, readFiles } from './support/folders.ts';
import { copyRepository } from './support/repository.ts';
import { skill } from './support/skills.ts';

const INSTALL_TIMEOUT = 900_000;
const environments = {};
let repository;

/** Puts this Node, and the npm beside it, first on PATH. */
async function environmentOf(node, version) {
  expect(node, 'Set SKILLSITE_NODE_20 to a Node 20, or install micromamba.').toBeDefined();
  const env = { PATH: `${dirname(node)}${delimiter}${process.env.PATH}`, HOME: makeFolder({}, 'home') };
  expect((await run('node', ['--version'], { env })).stdout).toContain(version);
  return env;
}

async function npm(cwd, args, env) {
  const result = await run('npm', args, { cwd, env: { ...env, npm_config_prefer_offline: 'true' } });
  expect(result.status, result.stderr).toBe(0);
}

async function tarball(env) {
  const folder = makeFolder({}, 'packed');
  await npm(repository, ['pack', '--pack-destination', folder], env);
  return join(folder, readdirSync(folder)[0]);
}

const gitUrl = () => `git+${pathToFileURL(repository)}`;

beforeAll(async () => {
  repository = copyRepository();
  environments['the current Node'] = await environmentOf(process.execPath, process.version);
  environments['Node 20'] = await environmentOf(findNode20(), 'v20.');
});

// Installing is the slow part, so each source and each Node gets one install, and every pair a build.
describe.each([
  { source: 'a tarball', specOf: tarball, installer: 'the current Node' },
  { source: 'a git URL', specOf: gitUrl, installer: 'Node 20' },
])('installed from $source under $installer', ({ specOf, installer }) => {
  let project;

  beforeAll(async () => {
    const env = environments[installer];
    project = makeFolder({ 'package.json': '{}' }, 'project');
    await npm(project, ['install', '--no-audit', '--no-fund', await specOf(env)], env);
  }, INSTALL_TIMEOUT);

  test.each(['the current Node', 'Node 20'])('it builds a library under %s', async (node) => {
    const files = {
      ...skill('deploy', { intro: 'Follow [the checklist](references/checklist.md).' }),
      'skills/deploy/references/checklist.md': '# Checklist\n\nWarm the cache first.\n',
    };
    const library = makeFolder(files);
    const env = { ...environments[node], XDG_CACHE_HOME: makeFolder({}, 'cache') };
    const result = await run(join(project, 'node_modules/.bin/skillsite'), ['build'], { cwd: library, env });
    expect(result.status, result.stderr).toBe(0);

    const written = Object.keys(readFiles(library));
    expect(written.filter((path) => !path.startsWith('_site/'))).toEqual(Object.keys(files));
    expect(written).toEqual(
      expect.arrayContaining([
        '_site/index.html',
        '_site/.well-known/agent-skills/index.json',
        expect.stringMatching(/^_site\/files\/deploy\/.+\/index\.html$/),
        expect.stringMatching(/\/pagefind\.js$/),
      ]),
    );

    const page = readFileSync(join(library, '_site/skills/deploy/index.html'), 'utf8');
    expect(page).toContain('skip the checks');
    const assets = [...page.matchAll(/(?:href|src)="(\/[^"]+\.(?:css|js))"/g)].map(
      ([, url]) => `_site${url}`,
    );
    expect(assets).not.toEqual([]);
    expect(written).toEqual(expect.arrayContaining(assets));
  });
});

test.each([
  { version: '11.13.0', place: '--save-dev' },
  { version: '12.2.3', place: '--save-dev' },
  { version: '12.2.3', place: '--global' },
])(
  "the README's command installs it with npm $version and $place",
  async ({ version, place }) => {
    const [tools, prefix] = [makeFolder({ 'package.json': '{}' }, 'npm'), makeFolder({}, 'prefix')];
    const current = environments['the current Node'];
    await npm(tools, ['install', '--no-audit', '--no-fund', `npm@${version}`], current);
    const env = { ...current, PATH: `${join(tools, 'node_modules/.bin')}${delimiter}${current.PATH}` };
    expect((await run('npm', ['--version'], { env })).stdout.trim()).toBe(version);

    const [, flags] = /^npm install (.+) "git\+/m.exec(readFileSync(join(repository, 'README.md'), 'utf8'));
    const project = makeFolder({ 'package.json': '{}', ...skill('deploy') }, 'project');
    const args = ['install', ...flags.replace('--save-dev', place).split(' '), gitUrl()];
    await npm(project, args, { ...env, npm_config_prefix: prefix, npm_config_audit: 'false' });

    const folder = place === '--global' ? join(prefix, 'bin') : join(project, 'node_modules/.bin');
    const result = await run(join(folder, 'skillsite'), ['build'], { cwd: project, env });
    expect([result.status, result.stdout]).toEqual([0, expect.stringContaining('for 1 skill')]);
  },
  INSTALL_TIMEOUT,
);
