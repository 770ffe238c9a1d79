import { cpSync, lstatSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isRecorded } from '../../src/install/files/client-lock.ts';
import { commitAll, git, skillsite } from '../support/command.ts';
import { executable, makeFolder, readFiles, writeFiles } from '../support/folders.ts';
import { skillsClient } from '../support/skills-client.ts';
import { skill, skillText } from '../support/skills.ts';
import { edit, list, makeRepository, read, readJson, stateOf } from '../vendoring/upstream.ts';
import { install, installOk, refused } from './project.ts';

const files = { ...skill('one'), ...skill('two'), 'skills/one/metadata.json': '{}' };
const LINKED = ['--agent', 'claude-code', 'codex'];
const versionsIn = (project, name) =>
  ['.claude', '.agents'].map(
    (top) => /Version \d|$/.exec(read(project, `${top}/skills/${name}/SKILL.md`))[0],
  );

async function add(project, ...args) {
  const { status, stdout, stderr } = await skillsClient(project, ['add', ...args, '--yes']);
  expect(status, stdout + stderr).toBe(0);
}

test('after the client: its skills are left alone until they are adopted, and an edit is not', async () => {
  const [upstream, project] = [makeRepository(files), makeFolder()];
  await add(project, `file://${upstream.path}`, ...LINKED);
  expect(lstatSync(join(project, '.claude/skills/one')).isSymbolicLink()).toBe(true);
  upstream.change({ ...skill('one', { intro: 'Version 2' }), ...skill('two', { intro: 'Version 2' }) });
  expect(await refused(project, upstream.path, '--agent', 'claude-code')).toContain(
    'skillsite install --adopt',
  );
  expect(await refused(project, upstream.path, '--agent', 'cursor', '--force')).toContain('another version');

  edit(project, '.agents/skills/two/SKILL.md', 'Never', 'Always');
  writeFiles(project, { '.agents/skills/one/.env': 'A=1' });
  const before = stateOf(project);
  const { stdout, stderr } = await installOk(project, '--adopt', '--dry-run');
  expect(stdout).toMatch(/one[^]*Would take over 1 skill/);
  expect(stderr).toContain('"two" stays with the `skills` client: .agents/skills/two differs');
  expect(stateOf(project)).toEqual(before);

  await installOk(project, '--adopt');
  expect(Object.keys(readJson(project, 'skills-lock.json').skills)).toEqual(['two']);
  expect(read(project, '.claude/skills/two/SKILL.md')).toContain('Always');
  upstream.change(skill('one', { intro: 'Version 3' }));
  await installOk(project, '--update');
  expect(versionsIn(project, 'one')).toEqual(['Version 3', 'Version 3']);
  expect(read(project, '.claude/skills/one/.env')).toBe('A=1');
  await installOk(project, '--check');
  await installOk(project, '--remove', 'one');
  expect(list(project, '.claude/skills')).toEqual(['two']);
});

test('before the client: what it overwrites is reported, restored by --force, or left to it', async () => {
  const [upstream, project] = [makeRepository(files), makeFolder()];
  await installOk(project, upstream.path);
  upstream.change({ ...skill('one', { intro: 'Version 2' }), ...skill('two', { intro: 'Version 2' }) });
  await add(project, upstream.path, ...LINKED);
  expect((await install(project, '--check')).stdout).toContain(
    'one has another version, from the `skills` client',
  );
  expect((await install(project, '--check')).stdout).not.toContain('no longer in the lock');
  expect(await refused(project)).toContain('The `skills` client installed');

  await installOk(project, '--remove', 'two');
  expect(versionsIn(project, 'two')).toEqual(['Version 2', 'Version 2']);
  await installOk(project, '--force');
  expect(versionsIn(project, 'one')).toEqual(['', '']);
  expect(Object.keys(readJson(project, 'skills-lock.json').skills)).toEqual(['two']);
  await installOk(project, '--check');
});

test('a skill that its source has changed since is adopted, from a lock that an editor has touched', async () => {
  const [upstream, project] = [makeRepository(skill('two')), makeFolder()];
  await add(project, `file://${upstream.path}`, ...LINKED);
  edit(project, 'skills-lock.json', '"version"', '// Ours\n  "version"');
  upstream.change(skill('two', { intro: 'Version 2' }));
  await installOk(project, '--adopt');
  expect(versionsIn(project, 'two')).toEqual(['Version 2', 'Version 2']);
  expect(readJson(project, 'skills-lock.json').skills).toEqual({});
});

test("a teammate who pulls an adoption gets the new version in place of the client's", async () => {
  const upstream = makeRepository(skill('two'));
  const { path: project } = makeRepository({ '.gitignore': '.claude\n.agents\n' });
  await add(project, `file://${upstream.path}`, ...LINKED);
  commitAll(project);
  const clone = makeFolder();
  cpSync(project, clone, { recursive: true, verbatimSymlinks: true });
  upstream.change(skill('two', { intro: 'Version 2' }));
  await installOk(project, '--adopt');
  commitAll(project);
  git(clone, 'pull', '--quiet', project);
  await installOk(clone);
  expect(versionsIn(clone, 'two')).toEqual(['Version 2', 'Version 2']);
});

test('global skills are adopted, from a folder that the library does not read', async () => {
  const upstream = makeRepository({
    ...skill('one'),
    'extra/one/SKILL.md': skillText('one', { intro: 'Version 9' }),
  });
  const HOME = makeFolder();
  const added = await skillsClient(
    HOME,
    ['add', join(upstream.path, 'extra'), '--global', '--yes', ...LINKED],
    HOME,
  );
  expect(added.status, added.stdout).toBe(0);
  const { status, stderr } = await skillsite(HOME, ['install', '--global', '--adopt'], { HOME });
  expect(status, stderr).toBe(0);
  expect(readJson(HOME, '.agents/.skill-lock.json').skills).toEqual({});
  expect(versionsIn(HOME, 'one')).toEqual(['Version 9', 'Version 9']);
});

test('a clone with only the lock adopts each skill from the folder that the lock names', async () => {
  const upstream = makeRepository({
    ...skill('one'),
    'extra/one/SKILL.md': skillText('one', { intro: 'Version 9' }),
  });
  const one = { source: `file://${upstream.path}`, sourceType: 'git', skillPath: 'extra/one/SKILL.md' };
  const skills = { one, packaged: { source: 'left-pad', sourceType: 'node_modules' } };
  const project = makeFolder({ 'skills-lock.json': JSON.stringify({ version: 1, skills }) });
  expect((await installOk(project, '--adopt')).stderr).toContain('"packaged" stays');
  expect(versionsIn(project, 'one')).toEqual(['Version 9', 'Version 9']);
});

test("a merge conflict in the client's lock is named", async () => {
  const project = makeFolder({ 'skills-lock.json': '{\n<<<<<<< HEAD\n' });
  expect(await refused(project, '--adopt')).toContain('merge conflict');
});

test("the id of a skill's tree is the one that git gives", () => {
  const { path } = makeRepository({
    'SKILL.md': 'a',
    'a/b/c.sh': executable('b'),
    'a.md': 'c',
    'a-b/é': 'd',
  });
  const skillFolderHash = git(path, 'rev-parse', 'HEAD^{tree}');
  rmSync(join(path, '.git'), { recursive: true });
  const read = Object.entries(readFiles(path)).map(([name, bytes]) => [
    name,
    { bytes, executable: name.endsWith('.sh') },
  ]);
  expect(isRecorded({ skillFolderHash }, new Map(read))).toBe(true);
  expect(isRecorded({ skillFolderHash }, new Map(read.slice(1)))).toBe(false);
});
