import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { folderSource } from '../../src/files/folder-source.ts';
import { loadLibrary } from '../../src/library/load-library.ts';
import { commitAll, git, skillsite } from '../support/command.ts';
import { makeFolder, symlink, writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';
import { vendored } from '../vendoring/upstream.ts';

afterEach(() => vi.unstubAllEnvs());

const filesIn = async (folder) => [...(await folderSource(folder)).files.keys()];

/** A repository that has a rule in each place where git reads them, and a file for each. */
function ignoring(top) {
  const settings = makeFolder({ 'git/ignore': '*.pem\n' });
  vi.stubEnv('XDG_CONFIG_HOME', settings);
  writeFiles(top, { '.gitignore': '*.json\nbuild/\n', 'lib/kept.md': '', 'lib/forced.json': '' });
  commitAll(top);
  git(top, 'add', '--force', 'lib/forced.json');
  const secrets = ['lib/token.json', 'lib/key.pem', 'lib/own.txt', 'lib/build/deep/out'];
  return writeFiles(top, {
    '.git/info/exclude': 'own.txt\n',
    ...Object.fromEntries(secrets.map((path) => [path, ''])),
  });
}

test('a checkout that another user owns is read as git would read it', async () => {
  const top = ignoring(makeFolder());
  vi.stubEnv('GIT_TEST_ASSUME_DIFFERENT_OWNER', '1');
  expect(() => git(top, 'status')).toThrow(/safe\.directory/);
  expect(await filesIn(join(top, 'lib'))).toEqual(['forced.json', 'kept.md']);
});

test("without git, the rules above the library, the clone's and the user's still count", async () => {
  const top = ignoring(makeFolder());
  vi.stubEnv('PATH', makeFolder());
  expect(await filesIn(join(top, 'lib'))).toEqual(['kept.md']);
});

test.each(['a repository', 'a plain folder'])(
  'a clone in a clone in %s is asked what it ignores',
  async (kind) => {
    const top = makeFolder();
    if (kind === 'a repository') commitAll(top);
    commitAll(writeFiles(join(top, 'outer'), { 'a.md': '' }));
    ignoring(join(top, 'outer/inner'));
    const inner = ['.gitignore', 'lib/forced.json', 'lib/kept.md'].map((path) => `outer/inner/${path}`);
    expect(await filesIn(top)).toEqual(['outer/a.md', ...inner]);
  },
);

test('a submodule keeps its tracked files and not its ignored ones', async () => {
  const shared = ignoring(makeFolder());
  commitAll(shared);
  const top = makeFolder();
  commitAll(top);
  git(top, '-c', 'protocol.file.allow=always', 'submodule', 'add', shared, 'shared');
  writeFiles(top, { 'shared/lib/key.pem': '', 'shared/lib/token.json': '' });
  expect(await filesIn(top)).toEqual([
    '.gitmodules',
    'shared/.gitignore',
    'shared/lib/forced.json',
    'shared/lib/kept.md',
  ]);
});

test.for([
  ['beside other skills', skill('own'), 1],
  ['as the only skills', { 'README.md': '' }, 2],
])('a submodule that is not checked out fails validate, %s', async ([, files, code]) => {
  const team = makeFolder(skill('deploy'));
  commitAll(team);
  const top = makeFolder(files);
  commitAll(top);
  git(top, '-c', 'protocol.file.allow=always', 'submodule', 'add', team, 'skills/team');
  commitAll(top);
  const clone = makeFolder();
  git(clone, 'clone', top, '.');

  const result = await skillsite(clone, ['validate']);
  expect(result.status).toBe(code);
  expect(result.stdout + result.stderr).toMatch(/skills\/team[^]*git submodule update --init/);

  git(clone, '-c', 'protocol.file.allow=always', 'submodule', 'update', '--init');
  expect((await skillsite(clone, ['validate'])).status).toBe(0);
});

test('an ignored file under upstream/ belongs to a skill only if the lock lists it', async () => {
  const { library } = await vendored(
    { ...skill('pdf'), 'skills/pdf/form.txt': '' },
    { '.gitignore': '*.txt\ncache/\n' },
  );
  commitAll(library);
  writeFiles(library, {
    ...skill('own'),
    'skills/own/linked.md': symlink('../../upstream/acme/pdf/token.txt'),
    'upstream/acme/pdf/token.txt': 'SECRET',
    'upstream/acme/pdf/cache/deep/token': 'SECRET',
  });
  const { skills } = await loadLibrary(library);
  expect(skills.flatMap(({ files }) => files.map(({ location }) => location)).sort()).toEqual([
    'skills/own/SKILL.md',
    'upstream/acme/pdf/SKILL.md',
    'upstream/acme/pdf/form.txt',
  ]);
});
