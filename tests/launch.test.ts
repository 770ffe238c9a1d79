import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findNode20 } from '../scripts/launch/node.js';
import { repositoryRoot, run } from './support/command.ts';
import { executable, makeFolder, symlink, writeFiles } from './support/folders.ts';

/** A project whose one dependency, "astro", is a local tarball that prints the Node it runs on. */
async function makeProject() {
  const project = makeFolder({
    'package.json': '{ "type": "module" }',
    'scripts/compile.js': '',
  });
  for (const path of ['scripts/launch.js', 'scripts/launch']) {
    cpSync(join(repositoryRoot, path), join(project, path), { recursive: true });
  }
  await lockAstro(project, '1.0.0');
  return project;
}

async function lockAstro(project, version) {
  const astro = makeFolder({
    'package.json': JSON.stringify({ name: 'astro', version, bin: { astro: 'main.js' } }),
    'main.js': `console.log('astro ${version} on', process.version);`,
  });
  await run('npm', ['pack', '--pack-destination', project], { cwd: astro });
  const tarball = join(project, `astro-${version}.tgz`);
  await run('npm', ['install', '--offline', '--package-lock-only', '--save-dev', tarball], { cwd: project });
}

const build = (project, { node = process.execPath, env } = {}) =>
  run(node, [join(project, 'scripts/launch.js'), 'build'], { env });

describe('dependencies', () => {
  test('are installed when missing, damaged or stale, and only then', async () => {
    const project = await makeProject();
    const first = await build(project, { env: { NODE_ENV: 'production' } });
    expect(first).toMatchObject({ status: 0, stdout: expect.stringContaining('astro 1.0.0') });
    expect(first.stderr).toContain('npm run preview');
    expect((await build(project)).stderr).not.toContain('Installing');

    rmSync(join(project, 'node_modules/astro'), { recursive: true });
    expect((await build(project)).stdout).toContain('astro 1.0.0');

    await lockAstro(project, '2.0.0');
    expect((await build(project)).stdout).toContain('astro 2.0.0');
  });

  test('are never installed through a link', async () => {
    const project = await makeProject();
    const shared = makeFolder({ 'keep.txt': 'mine' });
    writeFiles(project, { node_modules: symlink(shared) });
    expect((await build(project)).stderr).toContain('it is a link');
    expect(readFileSync(join(project, 'node_modules/keep.txt'), 'utf8')).toBe('mine');
    expect(existsSync(join(shared, 'astro'))).toBe(false);
  });
});

describe('under Node 20', () => {
  test('the tools run on the newer Node in the cache', async () => {
    const project = await makeProject();
    const cache = makeFolder({
      'skillsite/node-24/bin/node': executable(`#!/bin/sh\nexec "${process.execPath}" "$@"\n`),
    });
    const { stdout } = await build(project, { node: findNode20(), env: { XDG_CACHE_HOME: cache } });
    expect(stdout).toContain(`astro 1.0.0 on ${process.version}`);
  });

  test('without micromamba, it names the version to install and goes on', async () => {
    const project = await makeProject();
    await build(project);
    const result = await build(project, { node: findNode20(), env: { PATH: makeFolder() } });
    expect(result.stderr).toContain('Install Node 24');
    expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining('astro 1.0.0 on v20.') });
  });
});

test('a step that fails stops the task', async () => {
  const project = writeFiles(await makeProject(), { 'scripts/compile.js': 'process.exit(1);' });
  const result = await build(project);
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('did not compile') });
  expect(result.stdout).not.toContain('astro 1.0.0');
});

describe('with tools that only say how they were run', () => {
  const TOOLS = ['prettier', 'eslint', 'typescript', '@astrojs/check', 'publint', 'vitest'];

  async function runTask(task, failing) {
    const project = await makeProject();
    await build(project);
    for (const name of TOOLS) {
      writeFiles(join(project, 'node_modules', name), {
        'package.json': '{ "bin": "main.js" }',
        'main.js': `console.error('${name} got', ...process.argv.slice(2)); process.exitCode = ${Number(failing.includes(name))};`,
      });
    }
    return run(process.execPath, [join(project, 'scripts/launch.js'), task]);
  }

  test('npm test runs every check, and shows each one that fails', async () => {
    const { status, stderr } = await runTask('test', ['prettier', 'publint']);
    expect(TOOLS.filter((name) => !stderr.includes(`${name} got`))).toEqual([]);
    expect(stderr).toContain('vitest got run\n');
    expect(/These checks failed: (.*)\./.exec(stderr)[1].split(', ').sort()).toEqual(['prettier', 'publint']);
    expect(status).toBe(1);
  });

  test('npm run test:quick runs only the quick tests, and fails with them', async () => {
    const { status, stderr } = await runTask('test:quick', ['vitest']);
    expect(stderr.match(/\S+ got.*/g)).toEqual(['vitest got run --project=quick']);
    expect(status).toBe(1);
  });
});
