import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commandPath, commitAll, git, repositoryRoot, run, skillsite } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';

const broken = (name) => skill(name, { intro: '[x](gone.md)' });
const files = {
  ...broken('old'),
  ...skill('ship', { frontmatter: 'version: 1.0.0' }),
  ...skill('user', { intro: '[ship](../ship/SKILL.md)' }),
  'src/app.js': '',
};

function repository(more) {
  const folder = makeFolder({ ...files, ...more });
  commitAll(folder);
  return folder;
}

async function found(folder, ...args) {
  const { status, stdout } = await skillsite(folder, ['validate', '--format', 'json', ...args]);
  const { diagnostics } = JSON.parse(stdout);
  return [status, ...diagnostics.map((one) => `${one.skill} ${one.rule}${one.new ? ' new' : ''}`)];
}

describe('--staged', () => {
  test('judges the index and not the disk, and leaves the index as it was', async () => {
    const folder = writeFiles(repository(), broken('user'));
    expect(await found(folder, '--staged')).toEqual([0]);
    git(folder, 'add', '--all');
    writeFiles(folder, skill('user'));
    const index = readFileSync(join(folder, '.git/index'));
    expect(await found(folder, '--staged')).toEqual([1, 'user link-broken new']);
    expect(readFileSync(join(folder, '.git/index'))).toEqual(index);
  });

  test('misses a linked file that was not added', async () => {
    const folder = writeFiles(repository(), { ...broken('user'), 'skills/user/gone.md': 'Here.' });
    git(folder, 'add', '--update');
    expect(await found(folder, '--staged')).toEqual([1, 'user link-broken new']);
  });

  test('reports what a deletion breaks, whichever files it is given', async () => {
    const folder = repository();
    git(folder, 'rm', '-r', 'skills/ship');
    expect(await found(folder, '--staged', 'skills/ship/SKILL.md', 'src/app.js', 'old')).toEqual([
      1,
      'null retired-entry-missing new',
      'user link-broken new',
      'old link-broken',
    ]);
  });

  test('works before the first commit, and asks for a new version only with --since', async () => {
    const fresh = makeFolder(files);
    git(fresh, 'init');
    expect(await found(fresh, '--staged')).toEqual([0]);
    git(fresh, 'add', '--all');
    expect(await found(fresh, '--staged')).toEqual([1, 'old link-broken new']);

    const folder = writeFiles(repository(), skill('ship', { frontmatter: 'version: 1.0.0', intro: 'More.' }));
    git(folder, 'add', '--all');
    expect(await found(folder, '--staged')).toEqual([0]);
    expect(await found(folder, '--staged', '--since', 'main')).toEqual([0, 'ship version-unchanged new']);
  });

  test('follows "commit -a" and a partial commit, for a library in a subfolder', async () => {
    const top = makeFolder();
    const folder = writeFiles(join(top, 'team'), files);
    commitAll(top);
    const hook = `#!/bin/sh\nexec "${process.execPath}" "${commandPath}" validate --staged --quiet --library team\n`;
    writeFiles(top, { '.git/hooks/pre-commit': hook });
    chmodSync(join(top, '.git/hooks/pre-commit'), 0o755);
    const commit = (...args) => run('git', ['commit', '--message', 'Change', ...args], { cwd: top });
    const refused = { status: 1, stderr: expect.stringContaining('team/skills/user/SKILL.md') };

    writeFiles(folder, { ...broken('user'), 'src/app.js': '1' });
    expect(await commit('--all')).toMatchObject(refused);
    expect(await commit('team/skills')).toMatchObject(refused);
    git(top, 'add', '--all');
    expect(await commit()).toMatchObject(refused);
    expect(await commit('team/src')).toMatchObject({ status: 0, stderr: '' });
  });

  test('exits 2 outside a repository, and with --fix', async () => {
    const folder = makeFolder(files);
    expect(await skillsite(folder, ['validate', '--staged'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('not in a git repository'),
    });
    expect((await skillsite(folder, ['validate', '--staged', '--fix'])).status).toBe(2);
  });
});

describe('arguments', () => {
  test('may be names, foreign files and deleted files', async () => {
    const folder = repository({ 'skills/old/notes.md': '' });
    rmSync(join(folder, 'skills/old/notes.md'));
    expect(await found(folder, 'old', 'ship')).toEqual([1, 'old link-broken']);
    expect(await found(join(folder, 'skills/user'), 'old')).toEqual([1, 'old link-broken']);
    expect(await found(folder, 'src/app.js', 'skills/old/notes.md')).toEqual([1, 'old link-broken']);
    expect(await skillsite(folder, ['validate', 'src/app.js'])).toEqual({
      status: 0,
      stdout: '0 skills checked: 0 errors, 0 warnings.\n',
      stderr: 'Passed over 1 file of no skill: src/app.js.\n',
    });
  });

  test("do not lose a subfolder's config to a foreign file", async () => {
    const top = makeFolder({ 'README.md': '' });
    writeFiles(join(top, 'team'), { ...files, 'skillsite.config.json': '{"preset":"spec"}' });
    commitAll(top);
    expect(await found(top, 'README.md', 'team/skills/old/SKILL.md')).toEqual([0, 'old link-broken']);
  });
});

describe('a short report', () => {
  const mixed = { ...broken('old'), ...skill('wide', { frontmatter: 'allowed-tools: Bash' }) };

  test("--format compact gives lines that the manual's problem matcher reads", async () => {
    const manual = readFileSync(join(repositoryRoot, 'docs/writing-skills.md'), 'utf8');
    const matcher = new RegExp(JSON.parse(/"regexp": (".*")/.exec(manual)[1]));
    const { stdout } = await skillsite(makeFolder(mixed), ['validate', '--format', 'compact']);
    const lines = stdout.trimEnd().split('\n');
    expect(lines.map((line) => matcher.exec(line).slice(1))).toEqual([
      ['skills/old/SKILL.md', '8', '1', 'error', 'link-broken', 'The link to "gone.md" leads to no file.'],
      ['skills/wide/SKILL.md', '4', '16', 'warning', 'bash-unrestricted', expect.any(String)],
    ]);
  });

  test('--quiet lists only what fails', async () => {
    const folder = makeFolder(mixed);
    expect(await found(folder, '--quiet')).toEqual([1, 'old link-broken']);
    expect(await skillsite(folder, ['validate', 'wide', '--quiet'])).toEqual({
      status: 0,
      stdout: '',
      stderr: '',
    });
    writeFiles(folder, { 'skillsite.config.json': '{"strict":true}' });
    expect(await found(folder, 'wide', '--quiet')).toEqual([1, 'wide bash-unrestricted']);
  });

  test('build lists the errors and counts the warnings', async () => {
    const { stdout } = await skillsite(makeFolder(mixed), ['build']);
    expect(stdout).toContain('The link to "gone.md"');
    expect(stdout).toContain('run: skillsite validate\n     1 bash-unrestricted\n');
    expect(stdout).not.toContain('skills/wide');
  });
});

test('--since marks what is new, and a rename gives one finding at each place', async () => {
  const folder = repository(skill('edge', { intro: 'Not this skill: for a release, use `ship`.' }));
  git(folder, 'mv', 'skills/ship', 'skills/send');
  writeFiles(folder, { ...skill('send'), ...skill('user'), 'skills/old/README.md': '' });
  expect(await found(folder, '--since', 'main')).toEqual([
    1,
    'edge boundary-unknown-skill new',
    'old link-broken',
    'send retired-entry-missing new',
  ]);
  const { stdout } = await skillsite(folder, ['validate', '--since', 'main']);
  expect(stdout).toMatch(/boundary-unknown-skill \(new\)\n[^]*link-broken\n[^]*2 are new\./);
});
