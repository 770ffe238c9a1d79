import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { findNode20 } from '../scripts/launch/node.js';
import { commitAll, packageJson, run } from './support/command.ts';
import { makeFolder, readFiles } from './support/folders.ts';
import { copyRepository } from './support/repository.ts';
import { skill } from './support/skills.ts';

const INSTALL_TIMEOUT = 900_000;
const settings = { npm_config_prefer_offline: 'true', npm_config_audit: 'false' };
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
  const result = await run('npm', args, { cwd, env: { ...env, ...settings } });
  expect(result.status, result.stderr).toBe(0);
}

async function withNpm(version) {
  const tools = makeFolder({ 'package.json': '{}' }, 'npm');
  const current = environments['the current Node'];
  await npm(tools, ['install', `npm@${version}`], current);
  const env = { ...current, PATH: `${join(tools, 'node_modules/.bin')}${delimiter}${current.PATH}` };
  expect((await run('npm', ['--version'], { env })).stdout.trim()).toBe(version);
  return env;
}

/** Each way of installing gives the path of the command. */
async function fromTarball(env) {
  const project = makeFolder({ 'package.json': '{}' }, 'project');
  const packed = makeFolder({}, 'packed');
  await npm(repository, ['pack', '--pack-destination', packed], env);
  await npm(project, ['install', join(packed, readdirSync(packed)[0])], env);
  return join(project, 'node_modules/.bin/skillsite');
}

async function asReadmeSays(env, { source = repository, place = '--save-dev' } = {}) {
  const [, flags] = /^npm install (.+) "git\+/m.exec(readFileSync(join(repository, 'README.md'), 'utf8'));
  const [project, prefix] = [makeFolder({ 'package.json': '{}' }, 'project'), makeFolder({}, 'prefix')];
  const args = ['install', ...flags.replace('--save-dev', place).split(' '), `git+${pathToFileURL(source)}`];
  await npm(project, args, { ...env, npm_config_prefix: prefix });
  return place === '--global' ? join(prefix, 'bin/skillsite') : join(project, 'node_modules/.bin/skillsite');
}

beforeAll(async () => {
  repository = copyRepository();
  environments['the current Node'] = await environmentOf(process.execPath, process.version);
  environments['Node 20'] = await environmentOf(findNode20(), 'v20.');
  environments['npm 11'] = await withNpm('11.13.0');
  environments['npm 12'] = await withNpm('12.2.3');
});

// An install takes about a minute, so each way gets one. The pre-commit test has the global one before npm 12.
describe.each([
  { way: 'from a tarball', install: () => fromTarball(environments['the current Node']) },
  { way: 'from git under Node 20', install: () => asReadmeSays(environments['Node 20']) },
  { way: 'globally by npm 12', install: () => asReadmeSays(environments['npm 12'], { place: '--global' }) },
])('installed $way', ({ install }) => {
  let command;
  beforeAll(async () => void (command = await install()), INSTALL_TIMEOUT);

  test.each(['the current Node', 'Node 20'])('it builds a library under %s', async (node) => {
    const files = {
      ...skill('deploy', { intro: 'Follow [the checklist](references/checklist.md).' }),
      'skills/deploy/references/checklist.md': '# Checklist\n\nWarm the cache first.\n',
    };
    const library = makeFolder(files);
    const env = { ...environments[node], XDG_CACHE_HOME: makeFolder({}, 'cache') };
    const result = await run(command, ['build'], { cwd: library, env });
    expect(result.status, result.stderr).toBe(0);
    expect(result.stdout).toContain('for 1 skill');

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

// Versions of npm differ in whether they accept a git URL and compile it, whatever the package holds.
test.each(['npm 11', 'npm 12'])("the README's command has %s compile a package from git", async (version) => {
  const { name, bin, files, scripts } = packageJson;
  const source = makeFolder({
    'package.json': JSON.stringify({ name, version: '1.0.0', bin, files, scripts }),
    'scripts/prepare.js': `require('node:fs').cpSync('main.js', '${bin.skillsite}');`,
    'main.js': "#!/usr/bin/env node\nconsole.log('Compiled.');",
  });
  commitAll(source);
  const env = environments[version];
  const command = await asReadmeSays(env, { source });
  expect(await run(command, [], { env })).toMatchObject({ status: 0, stdout: 'Compiled.\n' });
});
