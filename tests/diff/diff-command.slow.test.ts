import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, git, skillsite } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { skill, skillText } from '../support/skills.ts';
import { vendored } from '../vendoring/upstream.ts';

function repository(files) {
  const folder = makeFolder(files);
  commitAll(folder);
  return folder;
}

async function diff(cwd, ...args) {
  const { status, stdout, stderr } = await skillsite(cwd, ['diff', ...args, '--format', 'json']);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

test('shows uncommitted changes, with those to review first', async () => {
  const folder = repository(skill('pdf', { description: 'Fills forms.' }));
  expect((await skillsite(folder, ['diff', 'main'])).stdout).toBe('Changes since main: nothing changed.\n');
  writeFiles(folder, { ...skill('pdf', { description: 'Signs forms.' }), 'skills/pdf/scripts/sign.py': '' });
  expect(await skillsite(folder, ['diff', 'main'])).toEqual({
    status: 0,
    stderr: '',
    stdout: `Changes since main: 1 skill changed.

Review first
  pdf: new script scripts/sign.py

Skills
  pdf: changed
    description: Fills forms. → Signs forms.
    files added: scripts/sign.py
    files changed: SKILL.md
`,
  });
});

test('leaves out what the other branch has gained since, in a library that is a subfolder', async () => {
  const folder = repository({ 'team/skills/pdf/SKILL.md': skillText('pdf'), ...skill('outside') });
  commitAll(writeFiles(folder, { 'team/skills/theirs/SKILL.md': skillText('theirs') }));
  git(folder, 'switch', '--quiet', '--create', 'work', 'main~');
  commitAll(writeFiles(folder, { 'team/skills/ours/SKILL.md': skillText('ours') }));
  expect((await diff(folder, 'main', '--library', 'team')).skills).toMatchObject([
    { status: 'added', path: 'skills/ours' },
  ]);
});

test('what a checkout converts or a library never reads is no change', async () => {
  const folder = repository({
    'pdf/SKILL.md': skillText('pdf'),
    'pdf/a.bin': `version https://git-lfs.github.com/spec/v1\noid sha256:6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d\nsize 1\n`,
    'docs/skillsite-build.json': '{}',
    'docs/skills/old/SKILL.md': skillText('old'),
    'node_modules/x/SKILL.md': skillText('x'),
  });
  writeFiles(folder, { 'pdf/a.bin': Buffer.from([0]) });
  expect((await diff(folder, 'HEAD')).skills).toEqual([]);
});

test('shows pins, and an override as a change from the skill that it hides', async () => {
  const { upstream, library } = await vendored();
  git(library, 'init', '--quiet');
  git(library, 'commit', '--quiet', '--allow-empty', '--message=Start');
  expect((await diff(library, 'HEAD')).pins).toMatchObject([
    { source: 'acme', before: null, after: { pin: upstream.commit } },
  ]);
  commitAll(library);
  writeFiles(library, skill('docx', { frontmatter: 'allowed-tools: Bash' }));
  expect((await diff(library, 'HEAD')).skills).toMatchObject([
    { name: 'docx', changes: [{ kind: 'tool-added' }, { kind: 'override-added' }] },
  ]);
  commitAll(library);
  rmSync(join(library, 'skills'), { recursive: true });
  expect((await diff(library, 'HEAD')).skills).toMatchObject([
    { name: 'docx', changes: [{ kind: 'tool-removed' }, { kind: 'override-removed' }] },
  ]);
});

test('says how to cure a missing ref, a shallow clone, no repository and no library', async () => {
  const folder = repository({ ...skill('pdf'), 'skillsite.config.json': '{' });
  git(folder, 'branch', 'stable');
  commitAll(writeFiles(folder, { 'skillsite.config.json': '{}' }));
  const shallow = makeFolder();
  git(shallow, 'clone', '--quiet', '--depth=1', '--no-single-branch', `file://${folder}`, '.');
  for (const [cwd, args, words] of [
    [folder, ['nope'], 'git fetch'],
    [folder, ['--', '--output=x'], 'begins with a dash'],
    [folder, ['stable'], 'as it was at stable'],
    [shallow, ['stable'], 'Did you mean "origin/stable"?'],
    [shallow, ['HEAD~'], 'fetch-depth: 0'],
    [shallow, ['origin/stable'], 'The clone is shallow'],
    [makeFolder(skill('pdf')), ['main'], 'cannot read a repository'],
    [repository({ 'README.md': '' }), ['main'], 'No skills were found'],
  ])
    expect(await skillsite(cwd, ['diff', ...args])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(words),
    });
});
