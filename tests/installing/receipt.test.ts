import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, git, skillsite } from '../support/command.ts';
import { makeFolder, symlink, writeFiles } from '../support/folders.ts';
import { skill, skillText } from '../support/skills.ts';
import { edit, list, makeRepository, read, readJson } from '../vendoring/upstream.ts';
import { install, installOk, refused } from './project.ts';

const two = { ...skill('one'), ...skill('two') };
const second = skill('one', { intro: 'Second.' });

async function clones(ignored) {
  const [upstream, first, other] = [makeRepository(two), makeFolder({ '.gitignore': ignored }), makeFolder()];
  await installOk(first, upstream.path);
  commitAll(first);
  git(other, 'clone', '--quiet', first, '.');
  await installOk(other);
  upstream.change(second);
  await installOk(first, '--update');
  await installOk(first, '--remove', 'two');
  commitAll(first);
  expect(git(first, 'ls-files')).not.toContain('receipt');
  git(other, 'pull', '--quiet');
  return { upstream, other };
}

test('a clone that ignores its skills gets the updates and removals that it pulls, but for its edits', async () => {
  const { other } = await clones('.claude\n.agents\n');
  expect((await install(other, '--check')).stdout).toMatch(
    /one is not the version[^]*two is no longer in the lock/,
  );
  for (const name of ['one', 'two']) edit(other, `.claude/skills/${name}/SKILL.md`, 'Never', 'Always');
  expect(await refused(other)).toMatch(
    /local changes.*\n {2}\.claude\/skills\/two\/SKILL.md\n {2}\.claude\/skills\/one\/SKILL.md\n {2}Make/,
  );
  for (const name of ['one', 'two']) edit(other, `.claude/skills/${name}/SKILL.md`, 'Always', 'Never');
  await installOk(other);
  expect(list(other, '.claude/skills')).toEqual(['one']);
  expect(read(other, '.claude/skills/one/SKILL.md')).toContain('Second.');
  expect(git(other, 'status', '--porcelain')).toBe('');
});

test('a clone that commits its skills updates those that git brought', async () => {
  const { upstream, other } = await clones('');
  upstream.change(skill('one', { intro: 'Third.' }));
  await installOk(other, '--update');
  expect(read(other, '.agents/skills/one/SKILL.md')).toContain('Third.');
});

test('an identical skill that was there first is neither replaced nor removed', async () => {
  const [library, project] = [
    makeFolder(two),
    makeFolder({ '.claude/skills/one/SKILL.md': skillText('one') }),
  ];
  commitAll(project);
  await installOk(project, library, 'one');
  writeFiles(library, second);
  expect(await refused(project, '--update')).toContain('did not install');
  expect((await installOk(project, '--remove', 'one')).stderr).toMatch(
    /stay as they are:\n {2}\.claude\/skills\/one\n/,
  );
  expect(list(project, '.claude/skills')).toEqual(['one']);
  expect(existsSync(join(project, '.agents'))).toBe(false);
});

test("the user's settings and packages stay in place through an update and a removal", async () => {
  const library = makeFolder({
    ...skill('one'),
    'skills/one/scripts/old.py': '',
    'skills/one/data': 'A file.',
  });
  const project = makeFolder();
  await installOk(project, library, '--agent', 'claude');
  const folder = join(project, '.claude/skills/one');
  writeFiles(folder, {
    'scripts/.env': { content: 'A=1', mode: 0o600 },
    'node_modules/a/link': symlink('/'),
  });
  await installOk(project, '--check');
  rmSync(join(library, 'skills'), { recursive: true });
  writeFiles(library, {
    ...second,
    'skills/one/scripts/new.py': '',
    'skills/one/data/a.txt': 'Now a folder.',
  });
  await installOk(project, '--update', '--force');
  await installOk(project, '--check');
  expect(list(folder, 'scripts')).toEqual(['.env', 'new.py']);
  expect((await installOk(project, '--remove', 'one')).stderr).toContain('.claude/skills/one/scripts/.env');
  expect(list(folder)).toEqual(['node_modules', 'scripts']);
  expect(readFileSync(join(folder, 'scripts/.env'), 'utf8')).toBe('A=1');
  expect(statSync(join(folder, 'scripts/.env')).mode & 0o777).toBe(0o600);
  await installOk(project, library, '--agent', 'claude');
});

test('each skill goes to the agents that were named for it, at one version', async () => {
  const [upstream, project] = [makeRepository(two), makeFolder()];
  const skillsIn = () =>
    ['.claude', '.cursor'].map((top) =>
      existsSync(join(project, top)) ? list(project, `${top}/skills`) : [],
    );
  await installOk(project, upstream.path, 'one', '--agent', 'claude-code');
  await installOk(project, upstream.path, 'two', '--agent', 'cursor');
  expect(skillsIn()).toEqual([['one'], ['two']]);
  upstream.change(second);
  await installOk(project, upstream.path, 'one', '--agent', 'cursor');
  expect(read(project, '.cursor/skills/one/SKILL.md')).not.toContain('Second.');
  await installOk(project, '--update');
  for (const top of ['.claude', '.cursor'])
    expect(read(project, `${top}/skills/one/SKILL.md`)).toContain('Second.');

  await installOk(project, '--agent', 'claude-code');
  await installOk(project, '--remove', 'two', '--agent', 'cursor');
  expect(skillsIn()).toEqual([['one', 'two'], ['one']]);
  await installOk(project, '--check');
  await installOk(project, '--remove', '--agent', 'claude-code');
  expect(skillsIn()).toEqual([[], ['one']]);
  expect(readJson(project, 'skillsite.install.json').sources).toMatchObject([
    { skills: ['one'], agents: ['cursor'] },
  ]);
});

test("--global follows agents' settings, also out of the home folder", async () => {
  const [HOME, CLAUDE_CONFIG_DIR] = [makeFolder(), makeFolder()];
  const env = { HOME, CLAUDE_CONFIG_DIR, CODEX_HOME: '~/codex' };
  const { stdout } = await skillsite(
    HOME,
    ['install', makeFolder(two), '--global', '--agent', 'claude,codex'],
    env,
  );
  expect(stdout).toContain(`into ${CLAUDE_CONFIG_DIR}/skills and ~/codex/skills`);
  expect(list(CLAUDE_CONFIG_DIR, 'skills')).toEqual(['one', 'two']);
  await skillsite(HOME, ['install', '--global', '--remove', 'one', 'two'], env);
  expect([list(CLAUDE_CONFIG_DIR), list(HOME)]).toEqual([
    [],
    ['skillsite.install.json', 'skillsite.install.lock.json'],
  ]);
});

test('a dry run gives the refusal first, and warns of files that git would leave out', async () => {
  const library = makeFolder({ ...two, 'skills/one/lib/a.py': '' });
  const project = makeFolder({ '.gitignore': 'lib/\n.agents\n', '.claude/skills/two/SKILL.md': 'Mine.' });
  commitAll(project);
  expect(await refused(project, library, '--dry-run')).toBe(await refused(project, library));
  for (const flags of [['--dry-run'], []])
    expect((await installOk(project, library, 'one', ...flags)).stderr).toMatch(
      /git ignores.*\n {2}\.claude\/skills\/one\/lib\/a\.py, by "lib\/" at \.gitignore:1\n(?! )/,
    );
});

test('--path takes one folder of a source, beside another', async () => {
  const upstream = makeRepository({
    'web/skills/lint/SKILL.md': skillText('lint', { intro: 'Web.' }),
    'api/skills/lint/SKILL.md': skillText('lint', { intro: 'API.' }),
    'web/skills/css/SKILL.md': skillText('css'),
  });
  const project = makeFolder();
  await installOk(project, upstream.path, '--path', 'api');
  await installOk(project, upstream.path, '--path', './web/skills/css/');
  for (const top of ['.claude', '.agents']) rmSync(join(project, top), { recursive: true });
  await installOk(project);
  expect(read(project, '.claude/skills/lint/SKILL.md')).toContain('API.');
  await installOk(project, '--remove', upstream.path, '--path', 'api');
  expect(list(project, '.claude/skills')).toEqual(['css']);
});
