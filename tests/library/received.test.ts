import { expect, test } from 'vitest';
import { headSource } from '../../src/files/ref-source.ts';
import { loadLibrary } from '../../src/library/load-library.ts';
import { publishedLibrary } from '../../src/library/published/published-library.ts';
import { commitAll } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { config, skill, skillText } from '../support/skills.ts';
import { load, namesIn, noticesIn } from './load.ts';

const pathsOf = (files) => files.map(({ path }) => path);
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const plugin = (name) => ({ '.claude-plugin/plugin.json': JSON.stringify({ name }) });

const EXTRAS = {
  '.env': 'A=1',
  'data.csv': 'a,b',
  'more/run.sh': 'echo',
  'more/skillsite-build.json': '{}',
  'node_modules/helper/SKILL.md': skillText('helper'),
  'run.sh.bak': 'echo',
};

test('all that git tracks in a skill or a plugin is received, whatever its name, and is not published', async () => {
  const folder = makeFolder({
    ...under('plugins/kit', { ...plugin('kit'), ...EXTRAS, ...skill('a'), ...under('skills/a', EXTRAS) }),
    ...config({ exclude: ['*.csv'] }),
  });
  commitAll(folder);
  const local = { '.env.local': 'B=2', '.DS_Store': '', 'lib/node_modules/b/index.js': '' };
  writeFiles(folder, { ...under('plugins/kit', local), ...under('plugins/kit/skills/a', local) });

  for (const library of [await loadLibrary(folder), await loadLibrary(await headSource(folder))]) {
    expect(namesIn(library)).toEqual(['a']);
    const published = publishedLibrary(library);
    for (const [key, own] of [
      ['skills', 'SKILL.md'],
      ['plugins', '.claude-plugin/plugin.json'],
    ]) {
      const [{ files, received }] = library[key];
      expect(pathsOf(files)).toEqual([own]);
      expect(pathsOf(received)).toEqual([own, ...Object.keys(EXTRAS)].sort());
      expect(received.find(({ path }) => path === 'more/run.sh').text).toBe('echo');
      expect(pathsOf(published[key][0].received)).toEqual([own]);
    }
  }
});

test('a copy of a skill that brings more along is no copy', async () => {
  const library = await load({
    ...under('a', { ...plugin('a'), ...skill('setup') }),
    ...under('b', { ...plugin('b'), ...skill('setup'), 'skills/setup/node_modules/x.js': '' }),
  });
  expect(namesIn(library)).toEqual(['setup', 'setup']);
});

test('a committed site is no source of skills or plugins, and a marker hides none in silence', async () => {
  const site = { 'skillsite-build.json': '{}', ...skill('old'), ...under('plugins/old', plugin('old')) };
  const library = await load({ 'tools/a/SKILL.md': skillText('a'), ...under('docs', site) });
  expect([namesIn(library), library.plugins, noticesIn(library)]).toEqual([['a'], [], []]);

  const posing = await load({ ...skill('a'), ...under('skills/team', site) });
  expect(noticesIn(posing)).toEqual(['skill-outside-roots skills/team/skills/old/SKILL.md']);

  const listed = await load({
    '.claude-plugin/marketplace.json': JSON.stringify({
      plugins: [{ name: 'old', source: './docs/plugins/old' }],
    }),
    ...under('docs', { ...site, 'plugins/old/run.sh': 'echo' }),
  });
  expect(pathsOf(listed.plugins[0].received)).toContain('run.sh');
});

test.each([
  ['skillsite.install.lock.json', JSON.stringify({ sources: [{ skills: [{ name: 'theirs' }] }] })],
  ['skills-lock.json', JSON.stringify({ skills: { theirs: { source: 'a/b' }, ours: { source: '.' } } })],
  ['skills-lock.json', '{"skills": {\n<<<<<<< HEAD\n"theirs": {}'],
])('what %s lists in an agent’s folder is not the library’s own', async (lock, text) => {
  const files = { [lock]: text, ...under('.agents', { ...skill('theirs'), ...skill('ours') }) };
  expect(namesIn(await load({ ...files, ...under('.claude', skill('theirs')) }))).toEqual(['ours']);
});

test.each([
  [['*.csv'], ['SKILL.md', 'draft/a.md', 'notes']],
  [['draft'], ['SKILL.md', 'a.csv', 'deep/b.csv', 'notes']],
  [
    ['notes/', '/draft', '/*.csv'],
    ['SKILL.md', 'a.csv', 'deep/b.csv', 'draft/a.md', 'notes'],
  ],
  [
    ['*.{csv,md}', '!SKILL.md', '!b.csv'],
    ['SKILL.md', 'deep/b.csv', 'notes'],
  ],
  [['skills/a/**', '!SKILL.md', '!b.csv'], ['SKILL.md']],
])('exclude reads %j as git would', async (exclude, paths) => {
  const files = under('skills/a', { 'a.csv': '', 'deep/b.csv': '', 'draft/a.md': '', notes: '' });
  expect(pathsOf((await load({ ...skill('a'), ...files }, { exclude })).skills[0].files)).toEqual(paths);
});
