import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { loadLibrary } from '../../src/library/load-library.ts';
import { publishedLibrary } from '../../src/library/published/published-library.ts';
import { makeFolder, symlink } from '../support/folders.ts';
import { config, skill, skillText } from '../support/skills.ts';

const internal = { frontmatter: 'metadata:\n  internal: true', intro: 'Classified. See `open-one`.' };
const everythingIn = (value) => inspect(value, { depth: null, maxArrayLength: null, maxStringLength: null });

test('nothing of an internal skill can be reached', async () => {
  const library = await loadLibrary(
    makeFolder({
      ...skill('open-one'),
      ...skill('hush', internal),
      'skills/hush/gone': symlink('nowhere'),
      'skills/open-one/hush-child/SKILL.md': skillText('hush-child', internal),
      'old/open-one/SKILL.md': skillText('open-one', internal),
      ...config({ roots: ['old', 'skills'] }),
    }),
  );
  const before = everythingIn(library);
  const published = publishedLibrary(library);
  expect(published.skills.map((skill) => skill.name)).toEqual(['open-one']);
  expect(everythingIn(published)).not.toMatch(/hush|Classified/);
  await expect(published.read('skills/hush/SKILL.md')).rejects.toThrow('not published');
  expect(before).toMatch(/hush/);
  expect(everythingIn(library)).toBe(before);
});

test('links to an internal skill are dropped, and the others lead to published skills', async () => {
  const intro = '[a](../hush/SKILL.md) [b](../hush/) [c](../hush/none.md) `hush` [d](../two/SKILL.md)';
  const folder = makeFolder({ ...skill('one', { intro }), ...skill('two'), ...skill('hush', internal) });
  const [one, two] = publishedLibrary(await loadLibrary(folder)).skills;
  expect(one.entry.links.map((link) => link.value)).toEqual(['../two/SKILL.md']);
  expect(one.entry.links[0].target.file).toBe(two.entry);
  expect(one.files[0]).toBe(one.entry);
  expect(one.relations).toHaveLength(1);
  expect(one.relations[0].skill).toBe(two);
});

test('a symbolic link publishes nothing that is private where it really lies', async () => {
  const folder = makeFolder({
    ...skill('one', { intro: '[notes](notes.md)' }),
    ...skill('hush', internal),
    'skills/hush/plan.md': 'Classified.',
    'skills/hush/shared.md': symlink('../../shared.md'),
    'skills/one/notes.md': symlink('../hush/plan.md'),
    'skills/one/shared.md': symlink('../../shared.md'),
    'shared.md': 'For all.',
    'vault/quiet/SKILL.md': skillText('quiet', internal),
    'vault/quiet/data.txt': 'Classified.',
    'skills/quiet': symlink('../vault/quiet'),
    '.env': 'Classified.',
    'public/.env': 'Classified.',
    'public/settings.txt': symlink('../.env'),
    'public/data.txt': symlink('../vault/quiet/data.txt'),
    'guides/plan.md': symlink('../skills/hush/plan.md'),
  });
  const published = publishedLibrary(await loadLibrary(folder));
  expect([...published.locations]).toEqual(['shared.md', 'skills/one/SKILL.md', 'skills/one/shared.md']);
  expect(published.leftOut().withheld).toEqual(['skills/one/notes.md']);
  expect(everythingIn(published)).not.toContain('Classified');
  await expect(published.read('public/data.txt')).rejects.toThrow('not published');
});

test('a readme loses what it says of an internal skill, and keeps the rest', async () => {
  const passages = [
    [
      '# Team\n\nWe review code. Start with `code-review`.\n\n| Skill | Does |\n|---|---|\n| code-review | A |\n',
    ],
    ['', '| review | B |\n'],
    ['\n- One\n', '- [Pay](skills/pay-run/): it\npays.\n  - Bonuses\n'],
    ['- Two\n\n```sh\n', '# Installs pay-run\n'],
    ['ls\n```\n\n', '## Review\n\nClassified.\n\n### More\n\n'],
    ['## End\n\n', 'Ask the team\nbefore you use **review**.\n'],
  ];
  const library = await loadLibrary(
    makeFolder({
      ...skill('code-review'),
      ...skill('review', internal),
      ...skill('pay-run', internal),
      'README.md': passages.flat().join(''),
    }),
  );
  expect(String(await publishedLibrary(library).read('README.md'))).toBe(
    passages.map(([kept]) => kept).join(''),
  );
});

test("a skill that the `skills` client wrote through an agent's link is not the library's own", async () => {
  const library = await loadLibrary(
    makeFolder({
      ...skill('own'),
      ...skill('theirs'),
      '.agents/skills': symlink('../skills'),
      'skills-lock.json': JSON.stringify({ skills: { theirs: { source: 'a/b' }, own: { source: '.' } } }),
    }),
  );
  expect(library.skills.map(({ name }) => name)).toEqual(['own']);
});
