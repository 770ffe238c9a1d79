import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commitSource } from '../../src/files/commit-source.ts';
import { loadLibrary } from '../../src/library/load-library.ts';
import { commitAll, git, skillsite } from '../support/command.ts';
import { executable, makeFolder, symlink, writeFiles } from '../support/folders.ts';
import { skill, skillText } from '../support/skills.ts';
import { load, namesIn, noticesIn, pathsIn } from './load.ts';

const onDisk = (files, name) => loadLibrary(makeFolder(files, name));

describe('layouts', () => {
  test.each([
    ['skills/a', ''],
    ['skills/ops/cloud/a', 'ops/cloud'],
    ['plugins/web/skills/a', 'plugins/web'],
    ['skills/.curated/a', '.curated'],
    ['.agents/skills/a', '.agents'],
    ['skills/(drafts)/a', '(drafts)'],
    ['skills/scripts/a', 'scripts'],
    ['a', ''],
  ])('%s is in the group "%s"', async (path, group) => {
    const library = await onDisk({ [`${path}/SKILL.md`]: skillText('a') });
    expect(library.skills).toMatchObject([{ name: 'a', path, group }]);
    expect(library.facts).toEqual([]);
  });

  test('a skill inside another is its child, and has its own files', async () => {
    const { skills } = await load({
      ...skill('a'),
      'skills/a/more/b/SKILL.md': skillText('b'),
      'skills/a/more/b/notes.md': '',
    });
    expect(skills.map(pathsIn)).toEqual([['SKILL.md'], ['SKILL.md', 'notes.md']]);
    expect(skills[1].parent).toBe(skills[0]);
    expect(skills.map(({ relations }) => relations[0].kind)).toEqual(['child', 'parent']);
  });

  test.each(['references', 'assets', 'scripts', 'examples', 'templates'])(
    'under %s it is a file',
    async (folder) => {
      const { skills } = await load({ ...skill('a'), [`skills/a/${folder}/b/SKILL.md`]: skillText('b') });
      expect(skills.map(pathsIn)).toEqual([['SKILL.md', `${folder}/b/SKILL.md`]]);
    },
  );

  test('a folder that is one skill is a library of one', async () => {
    const { skills } = await onDisk({ 'SKILL.md': 'No frontmatter', 'references/x.md': '' }, 'My Skill');
    expect(skills).toMatchObject([{ name: 'my-skill', path: '.' }]);
    expect(pathsIn(skills[0])).toEqual(['SKILL.md', 'references/x.md']);
  });

  test('a loose file with a description is a skill, even a broken one', async () => {
    const library = await load({
      'skills/a.md': skillText('a'),
      'skills/agents.md': skillText('agents'),
      'skills/script.md': '---js\ndescription: "x"\n---\n',
      'skills/latin.md': Buffer.from('---\ndescription: é\n---\n', 'latin1'),
      'skills/huge.md': skillText('huge').padEnd(2 ** 21 + 1),
      'skills/notes.md': '# Notes\n\ndescription: none',
      'skills/README.md': skillText('readme'),
      'skills/docs/deeper.md': skillText('deeper'),
    });
    expect(namesIn(library)).toEqual(['a', 'agents', 'huge', 'latin', 'script']);
    expect(library.skills[0]).toMatchObject({
      oneFile: true,
      path: 'skills/a.md',
      entry: { path: 'SKILL.md' },
    });
  });

  test.each(['skill.md', 'Skill.md', 'SKILL.MD'])('%s is loaded', async (file) => {
    const { skills } = await load({ [`skills/a/${file}`]: skillText('a') });
    expect(skills[0].entry).toMatchObject({ path: 'SKILL.md', location: `skills/a/${file}` });
  });

  test.each(['skills', '.agents/skills'])('a folder under %s with no skill is noticed', async (home) => {
    const folder = makeFolder({
      [`${home}/group/a/SKILL.md`]: skillText('a'),
      [`${home}/group/a/skills/data/x.txt`]: '',
      [`${home}/b/deep/x.md`]: '',
      [`${home}/b/y.md`]: '',
      'src/skills/code/x.ts': '',
    });
    mkdirSync(join(folder, home, 'c'));
    expect(noticesIn(await loadLibrary(folder))).toEqual([
      `folder-without-skill ${home}/b/deep/x.md`,
      `folder-without-skill ${home}/c`,
    ]);
  });

  test('skills outside the roots get one notice, and so does a root with none', async () => {
    const files = { ...skill('a'), 'x/b/SKILL.md': skillText('b'), 'x/c/SKILL.md': skillText('c') };
    expect(noticesIn(await load(files))).toEqual(['skill-outside-roots x/b/SKILL.md']);
    expect(noticesIn(await load(files, { roots: ['./skills/', 'x', 'typo'] }))).toEqual([
      'folder-without-skill skillsite.config.json',
    ]);
  });

  test.each([
    [{ 'README.md': '' }, 'A skill is a folder with a SKILL.md'],
    [{ 'skills/README.md': '', 'x/a/SKILL.md': skillText('a') }, 'x/a/SKILL.md lies elsewhere'],
    [{ a: symlink('..') }, 'such as a, are not followed'],
  ])('no skills in %o exits 2', async (files, cause) => {
    const folder = makeFolder(files);
    const { status, stderr } = await skillsite(folder, ['list']);
    expect(status).toBe(2);
    expect(stderr).toContain(`No skills were found in ${folder}`);
    expect(stderr).toContain(cause);
  });

  test('a built site is not read, but its marker cannot hide a skill', async () => {
    const library = await onDisk({
      'a/SKILL.md': skillText('a'),
      'a/skillsite-build.json': '{}',
      'out/skillsite-build.json': '{}',
      'out/skills/b/SKILL.md': skillText('b'),
    });
    expect(namesIn(library)).toEqual(['a']);
  });

  test.each([
    ['skills/(old)', ['b']],
    ['skills\\b', ['a']],
    ['./skills/b/', ['a']],
    ['**/a', ['b']],
    ['!skills/b', ['a', 'b']],
  ])('excluding %s leaves %j', async (pattern, names) => {
    const files = { 'skills/(old)/a/SKILL.md': skillText('a'), ...skill('b') };
    expect(namesIn(await load(files, { exclude: [pattern] }))).toEqual(names);
  });
});

describe('skills of one name', () => {
  test('identical copies count once, and others are noticed and keep an address', async () => {
    const copy = (group, data) => ({
      [`skills/${group}/a/SKILL.md`]: skillText('a'),
      [`skills/${group}/a/x`]: data,
    });
    const library = await load({
      ...copy('p', '1'),
      ...copy('q', '1'),
      ...copy('r', '2'),
      ...copy('s', '2'),
      ...skill('a-2'),
    });
    expect(library.skills.map(({ slug, path }) => [slug, path])).toEqual([
      ['p--a', 'skills/p/a'],
      ['r--a', 'skills/r/a'],
      ['a-2', 'skills/a-2'],
    ]);
    expect(noticesIn(library)).toEqual(['name-duplicate skills/r/a/SKILL.md']);
  });

  test('a later root wins', async () => {
    const files = { 'x/a/SKILL.md': skillText('a'), 'y/a/SKILL.md': skillText('a', { intro: 'Ours' }) };
    const { skills } = await load(files, { roots: ['x', 'y'] });
    expect(skills).toMatchObject([{ path: 'y/a', overrides: [{ path: 'x/a' }] }]);
  });
});

describe('symbolic links', () => {
  const linked = {
    'store/a/SKILL.md': skillText('a'),
    'store/a/run.sh': executable('true'),
    'store/a/again': symlink('.'),
    'skills/a': symlink('../store/a'),
    'skills/b/SKILL.md': 'No name',
    'skills/b/up': symlink('..'),
    'skills/b/secret.md': symlink('../../../outside.md'),
    'skills/b/ping': symlink('pong'),
    'skills/b/pong': symlink('ping'),
    'skills/b/settings': symlink('../../.env'),
    'skills/alias': symlink('b'),
    '.env': 'TOKEN=1',
    '../outside.md': 'Secret',
  };

  test.each(['folder', 'commit'])('in a %s are followed once, and never out', async (kind) => {
    const folder = makeFolder(linked);
    const library = await loadLibrary(
      kind === 'folder' ? folder : await commitSource(folder, commitAll(folder)),
    );
    expect(library.skills.map((skill) => [skill.path, ...pathsIn(skill)])).toEqual([
      ['skills/a', 'SKILL.md', 'run.sh'],
      ['skills/b', 'SKILL.md'],
    ]);
    expect(library.skills[0].files[1].executable).toBe(true);
    expect(noticesIn(library)).toEqual([
      'symlink-broken skills/b/ping',
      'symlink-broken skills/b/pong',
      'symlink-outside skills/b/secret.md',
    ]);
    await expect(library.read('skills/b/secret.md')).rejects.toThrow('is not in');
  });

  test('an absolute link is followed only when it stays inside', async () => {
    const folder = makeFolder({ ...skill('a'), 'shared.md': 'Shared', '../outside.md': 'Secret' });
    symlinkSync(join(folder, 'shared.md'), join(folder, 'skills/a/in.md'));
    symlinkSync(join(folder, '../outside.md'), join(folder, 'skills/a/out.md'));
    expect(pathsIn((await loadLibrary(folder)).skills[0])).toEqual(['SKILL.md', 'in.md']);
  });
});

describe('files', () => {
  test('odd names, dotfiles and binaries are kept as they are', async () => {
    const names = [
      '.keep',
      '.env.example',
      '__init__.py',
      'a b#%.md',
      'index.html',
      'x.json',
      'x.md',
      'x/y',
      '说明.md',
    ];
    const bytes = Buffer.from([0xff, 0, 13, 10]);
    const library = await onDisk({
      ...skill('a'),
      ...Object.fromEntries(names.map((name) => [`skills/a/${name}`, bytes])),
    });
    expect(pathsIn(library.skills[0])).toEqual([...names, 'SKILL.md'].sort());
    for (const name of names) expect(await library.read(`skills/a/${name}`)).toEqual(bytes);
  });

  const litter = {
    ...skill('a'),
    '.gitignore': '*.log\n!keep.log\nskillsite.config.json\n',
    'skillsite.config.json': '{ "title": "Ours" }',
    'skills/a/.gitignore': 'cache/\n',
    ...Object.fromEntries(
      ['.env', '.env.local', '.DS_Store', 'node_modules/x/SKILL.md', 'run.log', 'keep.log', 'cache/x'].map(
        (name) => [`skills/a/${name}`, 'x'],
      ),
    ),
  };

  test.each([
    ['outside a repository', () => {}],
    ['in a new repository', (folder) => git(folder, 'init')],
    ['in a repository', (folder) => commitAll(folder)],
    ['in a subfolder of one', (folder) => commitAll(join(folder, '..'))],
    [
      'in an ignored folder of one',
      (folder) => commitAll(writeFiles(join(folder, '..'), { '.gitignore': 'library' })),
    ],
    [
      'deep in an ignored folder',
      (folder) => commitAll(writeFiles(join(folder, '../..'), { '.gitignore': '*' })),
    ],
  ])('secrets and ignored files are left out %s', async (_, prepare) => {
    const files = Object.entries(litter).map(([path, text]) => [`outer/library/${path}`, text]);
    const folder = join(makeFolder(Object.fromEntries(files)), 'outer/library');
    prepare(folder);
    const library = await loadLibrary(folder);
    expect(library.skills.map(pathsIn)).toEqual([['.gitignore', 'SKILL.md', 'keep.log']]);
    expect(library.config.title).toBe('Ours');
  });

  test('what a nested clone ignores is left out too', async () => {
    const folder = makeFolder({ ...skill('a'), 'skills/a/.gitignore': 'key.pem', 'skills/a/key.pem': 'x' });
    commitAll(join(folder, 'skills/a'));
    commitAll(folder);
    expect(pathsIn((await loadLibrary(folder)).skills[0])).toEqual(['.gitignore', 'SKILL.md']);
  });

  test('a pipe is noticed, and never opened', async () => {
    const folder = makeFolder(skill('a'));
    execFileSync('mkfifo', ['skills/a/.gitignore', 'skills/a/notes.md'], { cwd: folder });
    const { stdout } = await skillsite(folder, ['validate', '--format', 'json']);
    expect(JSON.parse(stdout).diagnostics.map(({ rule }) => rule)).toEqual([
      'file-unreadable',
      'file-unreadable',
    ]);
  });
});
