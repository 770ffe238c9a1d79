import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { folderSource } from '../../src/files/folder-source.ts';
import { findSkills } from '../../src/library/discover/find-skills.ts';
import { keyOf } from '../../src/library/link/skill-key.ts';
import { loadLibrary } from '../../src/library/load-library.ts';
import { openLibrary } from '../../src/library/open-library.ts';
import { commitAll } from '../support/command.ts';
import { makeFolder, symlink, writeFiles } from '../support/folders.ts';
import { config, skill, skillText } from '../support/skills.ts';
import { namesIn, pathsIn } from './load.ts';

const three = {
  ...skill('a', { intro: 'See [b](../b/SKILL.md#done).' }),
  ...skill('b'),
  ...skill('c'),
};
const textOf = (library, name) => library.skills.find((one) => one.name === name).entry.document.text;

afterEach(() => vi.unstubAllEnvs());

test('an update rereads only the paths that it is given', async () => {
  const root = makeFolder(three);
  const open = await openLibrary(root);
  writeFiles(root, { ...skill('b', { intro: 'Told.' }), ...skill('c', { intro: 'Untold.' }) });
  writeFiles(root, { ...skill('told'), ...skill('untold') });
  const library = await open.update(['skills/b/SKILL.md', 'skills/told']);
  expect(namesIn(library)).toEqual(['a', 'b', 'c', 'told']);
  expect(textOf(library, 'b')).toContain('Told.');
  expect(textOf(library, 'c')).not.toContain('Untold.');
  expect(textOf(await open.update(['.']), 'c')).toContain('Untold.');
});

test('a save, even by renaming, does not ask git again', async () => {
  const root = makeFolder({ ...three, 'skills/b/notes.txt': '' });
  commitAll(root);
  const open = await openLibrary(root);
  // Without git, this rule would hide the tracked file.
  writeFiles(root, { '.gitignore': '*.md', 'skills/b/save.tmp': skillText('b', { intro: 'Saved.' }) });
  renameSync(join(root, 'skills/b/save.tmp'), join(root, 'skills/b/SKILL.md'));
  vi.stubEnv('PATH', '');
  expect(textOf(await open.update(['skills/b/save.tmp', 'skills/b/SKILL.md']), 'b')).toContain('Saved.');
});

test('a change to an ignored file gives the same library', async () => {
  const root = makeFolder({ ...three, '.gitignore': '*.log' });
  const open = await openLibrary(root);
  const before = open.library;
  writeFiles(root, { 'dev.log': 'Started.' });
  expect(await open.update(['dev.log'])).toBe(before);
});

test('a skill keeps its key until it, or what it links to, changes', async () => {
  const root = makeFolder(three);
  const open = await openLibrary(root);
  async function keptAfter(files) {
    const keys = open.library.skills.map(keyOf);
    writeFiles(root, files);
    const { skills } = await open.update(Object.keys(files));
    return skills.filter((one) => keys.includes(keyOf(one))).map(({ name }) => name);
  }
  expect(await keptAfter(three)).toEqual(['a', 'b', 'c']);
  expect(await keptAfter(skill('b', { intro: 'New.' }))).toEqual(['c']);
  expect(await keptAfter({ 'skills/c/notes.md': 'New.' })).toEqual(['a', 'b']);
  expect(await keptAfter(config({ preset: 'spec' }))).toEqual([]);
});

test('a failed update keeps the last library, and its changes are not lost', async () => {
  const root = makeFolder(three);
  const open = await openLibrary(root);
  writeFiles(root, { 'skillsite.config.json': '{', ...skill('b', { intro: 'Kept.' }) });
  await expect(open.update(['skillsite.config.json', 'skills/b/SKILL.md'])).rejects.toThrow(
    'skillsite.config.json',
  );
  expect(textOf(open.library, 'b')).not.toContain('Kept.');
  rmSync(join(root, 'skillsite.config.json'));
  expect(textOf(await open.update(['skillsite.config.json']), 'b')).toContain('Kept.');
});

test('unsaved text stands in for a file, also through links, until it is dropped', async () => {
  const root = makeFolder({ ...three, 'skills/c/b.md': symlink('../b/SKILL.md') });
  const open = await openLibrary(root);
  void open.edit('skills/b/SKILL.md', skillText('b', { intro: 'Typing' }));
  void open.edit('skills/b/SKILL.md', skillText('b', { intro: 'Typed.' }));
  writeFiles(root, skill('b', { intro: 'On disk.' }));
  const library = await open.update(['skills/b/SKILL.md']);
  expect(textOf(library, 'b')).toContain('Typed.');
  expect(library.skills[2].files.at(-1).document.text).toContain('Typed.');
  expect(textOf(await open.edit('skills/b/SKILL.md'), 'b')).toContain('On disk.');
});

test('an unsaved file joins the library, unless it is an ignored one', async () => {
  const open = await openLibrary(makeFolder({ ...three, '.gitignore': 'own.md', 'skills/a/own.md': '' }));
  await open.edit('skills/a/own.md', 'Private.');
  const library = await open.edit('skills/new/SKILL.md', skillText('new'));
  expect(namesIn(library)).toEqual(['a', 'b', 'c', 'new']);
  expect(pathsIn(library.skills[0])).toEqual(['SKILL.md']);
});

test('a lazy library parses only the bodies that are looked at', async () => {
  let parsed = 0;
  const cache = { get: () => undefined, remember: (_, compute) => (parsed++, compute()) };
  const { skills } = await loadLibrary(makeFolder(three), { lazy: true, cache });
  expect(skills[0].entry.links[0].target.skill.name).toBe('b');
  expect(parsed).toBe(1);
  expect(skills[1].relations).toMatchObject([{ kind: 'named-by' }]);
  expect(parsed).toBe(3);
});

test('the finder and the library agree on what is a skill, and on its name', async () => {
  const root = makeFolder({
    ...skill('colon', { description: 'Use when: asked' }),
    'skills/Odd Name/skill.md': 'No frontmatter.',
    'skills/colon/examples/sample/SKILL.md': skillText('sample'),
    'skills/loose.md': skillText('renamed'),
    'skills/notes.md': 'No description.',
    'skills/README.md': skillText('readme'),
  });
  const found = await findSkills(await folderSource(root), 'skills');
  const names = ['colon', 'odd-name', 'renamed'];
  expect(found.map(({ name }) => name).sort()).toEqual(names);
  expect(namesIn(await loadLibrary(root))).toEqual(names);
});
