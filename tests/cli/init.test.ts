import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { commandPath, commitAll, git, repositoryRoot, run, skillsite } from '../support/command.ts';
import { executable, makeFolder, readFiles, writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';

const CHECK = '.github/workflows/skills-check.yml';
const PAGES = '.github/workflows/skills-pages.yml';
const read = (folder, path) => readFileSync(join(folder, path), 'utf8');
const configIn = (folder) => JSON.parse(read(folder, 'skillsite.config.json'));
const installStep = (folder) =>
  parse(read(folder, CHECK)).jobs.check.steps.find(({ name }) => name === 'Install skillsite');
const freeForm = (name) => skill(name, { body: 'Do it.' });

test.each([
  [{}, [], 'skeleton'],
  [{ ...skill('a'), ...skill('b'), ...freeForm('c') }, [], 'skeleton'],
  [{ ...skill('a'), ...freeForm('b'), ...freeForm('c') }, [], 'spec'],
  [skill('a'), ['--preset', 'spec'], 'spec'],
])('chooses the preset that fits: %#', async (files, args, preset) => {
  const folder = makeFolder(files);
  expect((await skillsite(folder, ['init', ...args])).status).toBe(0);
  expect(configIn(folder)).toEqual({ title: 'library', preset });
});

test('overwrites nothing', async () => {
  const files = { 'skillsite.config.json': '{} // Ours.', [CHECK]: 'ours' };
  const folder = makeFolder(files);
  expect((await skillsite(folder, ['init'])).stdout).toMatch(
    /^Kept skillsite.config.json.*\nKept .*\nWrote .*skills-pages.yml\n$/,
  );
  for (const [path, text] of Object.entries(files)) expect(read(folder, path)).toBe(text);
});

test.each([
  [undefined, '/_site/\n'],
  ['dist', 'dist\n/_site/\n'],
  ['\uFEFFdist\r\n', '\uFEFFdist\r\n/_site/\r\n'],
  ['_site\n', '_site\n'],
])('keeps the site out of git, where .gitignore is %j', async (before, after) => {
  const folder = makeFolder({ ...skill('a'), ...(before && { '.gitignore': before }) });
  await skillsite(folder, ['init']);
  expect(read(folder, '.gitignore')).toBe(after);
  writeFiles(folder, { '_site/index.html': '' });
  commitAll(folder);
  expect(git(folder, 'ls-files', '_site')).toBe('');
});

test("writes workflows at the repository's top that pass actionlint, and keeps tokens out", async () => {
  const top = makeFolder({ "team: it's/skills/a/SKILL.md": 'Broken.' });
  commitAll(top);
  git(top, 'branch', '--move', 'trunk');
  git(top, 'remote', 'add', 'origin', 'https://me:secret@github.com/example/skills.git');
  const folder = join(top, "team: it's");
  await skillsite(folder, ['init', '--from', 'git+https://me:secret@example.com/skillsite.git#v1']);

  expect(configIn(folder)).toMatchObject({
    repository: 'https://github.com/example/skills',
    branch: 'trunk',
  });
  expect(parse(read(top, PAGES))).toMatchObject({
    on: { push: { branches: ['trunk'] } },
    env: { LIBRARY: "team: it's" },
  });
  expect(read(top, PAGES)).toMatch(/skillsite build .* --allow-errors\n/);
  expect(installStep(top).env.SKILLSITE_PACKAGE).toBe('git+https://example.com/skillsite.git#v1');
  expect(await run('actionlint', [CHECK, PAGES], { cwd: top })).toEqual({
    status: 0,
    stdout: '',
    stderr: '',
  });
});

test.each([
  ['github:example/skillsite#v1', 'github:example/skillsite#v1'],
  ['file:tools/skillsite.tgz', '${{ github.workspace }}/tools/skillsite.tgz'],
  ['file:../skillsite.tgz', ''],
  ['^1.0.0', ''],
])('installs from where package.json has it, but never from a registry: %s', async (declared, source) => {
  const folder = makeFolder({
    'package.json': JSON.stringify({ devDependencies: { skillsite: declared } }),
    'tools/skillsite.tgz': '',
  });
  const { stderr } = await skillsite(folder, ['init']);
  expect(installStep(folder).env.SKILLSITE_PACKAGE).toBe(source);
  expect(stderr.includes('set SKILLSITE_PACKAGE')).toBe(source === '');
});

test('with no source, the install step stops and says what to set', async () => {
  const folder = makeFolder();
  await skillsite(folder, ['init']);
  const step = installStep(folder);
  expect(await run('bash', ['-e', '-c', step.run], { env: step.env })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('a git URL or a tarball'),
  });
});

test('refuses a source that CI cannot reach, and writes nothing', async () => {
  const folder = makeFolder();
  expect((await skillsite(folder, ['init', '--from', 'skillsite'])).status).toBe(2);
  expect(readFiles(folder)).toEqual({});
});

test("the workflows' commands pass a sound change, fail a bad one, and build the site", async () => {
  const top = makeFolder();
  writeFiles(join(top, 'team'), { ...skill('a'), ...skill('old', { intro: '[x](gone.md)' }) });
  commitAll(top);
  await skillsite(top, ['init', 'team']);
  git(top, 'update-ref', 'refs/remotes/origin/main', 'HEAD');
  const temp = makeFolder({
    skillsite: executable(`#!/bin/sh\nexec "${process.execPath}" "${commandPath}" "$@"\n`),
  });
  const env = {
    PATH: `${temp}${delimiter}${process.env.PATH}`,
    GITHUB_BASE_REF: 'main',
    GITHUB_STEP_SUMMARY: join(temp, 'summary.md'),
    RUNNER_TEMP: temp,
    ORIGIN: 'https://example.com',
    BASE_PATH: '/skills',
  };
  function runJob(file, job) {
    const workflow = parse(read(top, file));
    const steps = workflow.jobs[job].steps.filter((step) => step.run?.includes('--library'));
    return run('bash', ['-e', '-c', steps.map((step) => step.run).join('\n')], {
      cwd: top,
      env: { ...env, ...workflow.env },
    });
  }

  writeFiles(join(top, 'team'), skill('fresh'));
  expect((await runJob(CHECK, 'check')).status).toBe(0);
  expect(read(temp, 'summary.md')).toContain('fresh');
  expect((await runJob(PAGES, 'build')).status).toBe(0);
  expect(read(temp, 'site/index.html')).toContain('/skills/skills/fresh/');
  writeFiles(join(top, 'team'), freeForm('a'));
  expect(await runJob(CHECK, 'check')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('::error file=team/skills/a/SKILL.md'),
  });
});

test('this repository uses the workflows that init writes for it', async () => {
  const folder = makeFolder({ 'package.json': read(repositoryRoot, 'package.json') });
  await skillsite(folder, ['init']);
  for (const path of [CHECK, PAGES]) expect(read(repositoryRoot, path)).toBe(read(folder, path));
  expect(await run('actionlint', [CHECK, PAGES], { cwd: folder })).toMatchObject({ status: 0, stdout: '' });
});
