import { mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { watchLibrary } from '../../src/serve/watch.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';

test.for([
  ['each folder', false],
  ['the whole tree', true],
])('a watcher of %s says which paths changed', async ([, recursive]) => {
  const root = makeFolder({ ...skill('a'), ...skill('b'), '.git/HEAD': '' });
  const seen = [];
  const record = (changed) => seen.push(...changed);
  const errors = [];
  onTestFinished(await watchLibrary(root, record, (error) => errors.push(error), { recursive }));
  const reports = (location) => expect.poll(() => seen, { timeout: 10_000 }).toContain(location);

  writeFiles(root, { '.git/HEAD': 'Moved.', ...skill('a', { intro: 'Saved.' }) });
  await reports('skills/a/SKILL.md');
  expect(seen.filter((location) => !location.startsWith('skills/a'))).toEqual([]);

  mkdirSync(join(root, 'skills/c'));
  await reports('skills/c');
  writeFiles(root, skill('c'));
  await reports('skills/c/SKILL.md');

  renameSync(join(root, 'skills/b'), join(root, 'skills/d'));
  await reports('skills/b');
  await reports('skills/d');
  expect(errors).toEqual([]);
});
