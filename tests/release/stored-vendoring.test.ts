import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { extract } from 'tar';
import { expect, test } from 'vitest';
import { makeFolder, readFiles } from '../support/folders.ts';
import { list, readJson, vendorOk } from '../vendoring/upstream.ts';

/** What 0.2.0 stored of two sources in one bundle: a skill chosen by its plugin, a `path`, a tag and a patch. */
function vendoredByRelease() {
  const library = makeFolder();
  const file = fileURLToPath(new URL('0.2.0/vendored.tar.gz', import.meta.url));
  extract({ file, cwd: library, sync: true, preserveOwner: false });
  return library;
}

test('the manifest and lock of 0.2.0 agree with their source, and make the same files again', async () => {
  const library = vendoredByRelease();
  const before = readFiles(library);
  await vendorOk(library, 'verify', '--remote', '--offline');
  for (const folder of ['team/send', 'team/setup', 'chat'])
    rmSync(join(library, 'upstream', folder), { recursive: true });
  await vendorOk(library, 'sync', '--offline');
  expect(readFiles(library)).toEqual(before);
});

test('an update keeps its choice and its patch, and the lock stays at version 1', async () => {
  const library = vendoredByRelease();
  const { stderr } = await vendorOk(library, 'update', 'team', '--ref', 'main', '--offline');
  const text = (name) => readFileSync(join(library, 'upstream/team', name, 'SKILL.md'), 'utf8');
  expect(text('send')).toMatch(/Sends with care[^]*Final step/);
  expect(text('setup')).toContain('Sets up mail.');
  expect(stderr).toContain('1 new skill (archive)');
  expect(list(library, 'upstream/team')).not.toContain('archive');
  expect(readJson(library, 'upstream.lock.json').version).toBe(1);
});
