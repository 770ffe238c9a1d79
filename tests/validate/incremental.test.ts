import { join } from 'node:path';
import { readFileSync, rmSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ContentCache } from '../../src/cache/content-cache.ts';
import { rememberReading } from '../../src/cache/remember-reading.ts';
import { loadLibrary } from '../../src/library/load-library.ts';
import { librarySource, openLibrary } from '../../src/library/open-library.ts';
import { findingsIn, isAbout } from '../../src/validate/validate.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { skill, skillText } from '../support/skills.ts';

const name = fc.constantFrom('ship-it', 'ship-its', 'undo');
const intro = fc.constantFrom(
  '',
  '## Extra',
  'See [it](../undo/SKILL.md#extra).',
  'See [it](../undo/old%20notes.md#a).',
  'See [it](../ship-ot/SKILL.md).',
  'Not this skill: use `ship-ot`.',
);
const description = fc.constantFrom(undefined, 'Use when asked to deploy or roll back an app.');
const edit = fc.oneof(
  fc
    .tuple(name, fc.record({ intro, description }))
    .map(([name, parts]) => [`skills/${name}/SKILL.md`, skillText(name, parts)]),
  fc.tuple(
    name.map((name) => `skills/${name}/old notes.md`),
    fc.constantFrom('# A\n', '# B\n', undefined),
  ),
  fc.tuple(
    name.map((name) => `skills/${name}/SKILL.md`),
    fc.constant(undefined),
  ),
  fc.tuple(
    fc.constant('skillsite.config.json'),
    fc.constantFrom('{"preset":"spec"}', '{"rules":{"link-broken":"off"}}', undefined),
  ),
);

function memoryCache() {
  const entries = new Map();
  return new ContentCache({
    stamp: 'test',
    get: (_, key) => entries.get(key),
    set: (_, key, bytes) => entries.set(key, bytes),
    save() {},
  });
}

test('remembered, cached and one-skill findings equal fresh ones after any edits', async () => {
  const property = fc.asyncProperty(fc.array(edit, { minLength: 8, maxLength: 12 }), async (edits) => {
    const folder = makeFolder({ ...skill('base'), ...skill('undo') });
    const [open, cache] = [await openLibrary(folder), memoryCache()];
    for (const [location, text] of edits) {
      if (text === undefined) rmSync(join(folder, location), { force: true });
      else writeFiles(folder, { [location]: text });
      const lazy = await loadLibrary(folder, { lazy: true });
      const skills = lazy.skills.slice(-1);
      const ofOne = findingsIn(lazy, { skills });
      const fresh = findingsIn(await loadLibrary(folder));
      expect(findingsIn(await open.update([location]))).toEqual(fresh);
      expect(findingsIn(lazy)).toEqual(fresh);
      const check = async (source) => findingsIn(await loadLibrary(source, { cache }));
      expect(await rememberReading(cache, ['findings'], await librarySource(folder), check)).toEqual(fresh);
      expect(ofOne).toEqual(fresh.filter(isAbout(skills)));
    }
  });
  await fc.assert(property, { numRuns: 8, seed: 7 });
});

test('an update does not check an unchanged skill again', async () => {
  const folder = makeFolder({ ...skill('a', { intro: 'TODO: a' }), ...skill('b', { intro: 'TODO: b' }) });
  const open = await openLibrary(folder);
  const before = findingsIn(open.library);
  const location = 'skills/b/SKILL.md';
  await open.edit('skills/c/SKILL.md', skillText('c'));
  const after = findingsIn(
    await open.edit(location, `${readFileSync(join(folder, location), 'utf8')}\nMore.\n`),
  );
  expect(after.map((finding, index) => finding === before[index])).toEqual([true, false]);
});

test('a file that only another skill links to is mentioned, even when its skill is checked alone', async () => {
  const files = { ...skill('a'), 'skills/a/old notes.md': 'Notes.\n', 'skills/a/other.md': 'More.\n' };
  const folder = makeFolder({ ...files, ...skill('b', { intro: '[It](../a/old%20notes.md)' }) });
  const library = await loadLibrary(folder, { lazy: true });
  expect(findingsIn(library, { skills: library.skills.slice(0, 1) })).toMatchObject([
    { rule: 'file-unmentioned', values: { paths: ['other.md'] } },
  ]);
});

test('a new skill becomes the suggestion of an unchanged one', async () => {
  const open = await openLibrary(makeFolder(skill('a', { intro: 'Not this skill: use `ship-ot`.' })));
  expect(findingsIn(open.library)).toMatchObject([{ rule: 'boundary-unknown-skill', suggestion: undefined }]);
  const library = await open.edit('skills/ship-it/SKILL.md', skillText('ship-it'));
  expect(findingsIn(library)).toMatchObject([{ suggestion: { text: 'ship-it' } }]);
});
