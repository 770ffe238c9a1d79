import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repositoryRoot, skillsite } from '../support/command.ts';
import { makeFolder, readFiles } from '../support/folders.ts';

async function jsonOf(...args) {
  const { status, stdout, stderr } = await skillsite(repositoryRoot, [...args, '--format', 'json']);
  expect(status, stdout + stderr).toBe(0);
  return JSON.parse(stdout);
}

test('our library passes validate --strict', async () => {
  const { summary, diagnostics } = await jsonOf('validate', '--strict');
  expect(diagnostics).toEqual([]);
  expect(summary.skills).toBeGreaterThan(0);
});

test('its routing tests pass, and leave no skill out', async () => {
  expect(await jsonOf('test')).toMatchObject({ summary: { missed: 0 }, untested: [] });
});

test('it overrides one skill of its base layer', async () => {
  const { skills } = await jsonOf('list');
  const layers = Object.fromEntries(skills.map(({ name, layer }) => [name, layer]));
  expect(layers).toMatchObject({
    'choose-version': 'library',
    'describe-pull-request': 'base',
    'write-commit-message': 'base',
  });
});

test('the bundle and the patch give the committed base layer and lock, offline', async () => {
  const copyOf = (...paths) => {
    const folder = makeFolder();
    for (const path of paths) cpSync(join(repositoryRoot, path), join(folder, path), { recursive: true });
    return folder;
  };
  const pins = ['upstream.json', 'upstream.bundle', 'upstream/team-basics/write-commit-message.patch'];
  const fresh = copyOf(...pins);
  const { status, stderr } = await skillsite(fresh, ['vendor', 'sync', '--offline']);
  expect(status, stderr).toBe(0);
  expect(readFiles(fresh)).toEqual(readFiles(copyOf(...pins, 'upstream', 'upstream.lock.json')));
});
