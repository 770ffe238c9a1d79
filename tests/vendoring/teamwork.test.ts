import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commitAll, git, skillsite } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';
import { edit, makeRepository, read, someSkills, stateOf, vendor, vendored, vendorOk } from './upstream.ts';

const ENTRY = 'upstream/acme/pdf/SKILL.md';
const SCRIPT = 'upstream/acme/pdf/scripts/fill.sh';
const PATCH = 'upstream/acme/pdf.patch';

test('a skill added on one branch while another moved the pin is found, and sync brings it along', async () => {
  const upstream = makeRepository({ ...someSkills, ...skill('xlsx') });
  const library = makeFolder();
  await vendorOk(library, 'add', upstream.path, 'docx', 'pdf');
  commitAll(library);
  git(library, 'branch', 'update');
  await vendorOk(library, 'add', upstream.path, 'xlsx');
  commitAll(library);

  git(library, 'switch', 'update');
  upstream.change({ 'skills/xlsx/notes.md': 'New' });
  await vendorOk(library, 'update');
  commitAll(library);
  git(library, 'merge', '--no-edit', 'main');

  expect(await vendor(library, 'verify')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('"xlsx" from another pin'),
  });
  await vendorOk(library, 'sync');
  expect(read(library, 'upstream/acme/xlsx/notes.md')).toBe('New');
  await vendorOk(library, 'verify', '--remote');
});

describe('a disk that shows every file as executable', () => {
  async function mounted() {
    const { upstream, library } = await vendored();
    commitAll(library);
    git(library, 'config', 'core.fileMode', 'false');
    for (const path of Object.keys(stateOf(library))) chmodSync(join(library, path), 0o755);
    return { upstream, library };
  }

  test('raises no false alarm, and stops no update', async () => {
    const { upstream, library } = await mounted();
    await vendorOk(library, 'verify');
    expect((await skillsite(library, ['diff', 'HEAD'])).stdout).toContain('nothing changed');
    upstream.change({ 'skills/pdf/notes.md': 'New' });
    expect((await vendorOk(library, 'update')).stderr).not.toContain('warning');
  });

  test('puts no modes in a patch', async () => {
    const { library } = await mounted();
    edit(library, ENTRY, 'Read the request', 'Read it twice');
    await vendorOk(library, 'patch', 'pdf');
    expect(read(library, PATCH)).not.toContain('new mode');
  });

  test('names the scripts that git would commit without their bit, until they are staged with it', async () => {
    const library = makeFolder();
    commitAll(library);
    git(library, 'config', 'core.fileMode', 'false');
    const { stderr } = await vendorOk(library, 'add', makeRepository().path);
    expect(stderr).toContain(`\`git add --chmod=+x\`:\n    ${SCRIPT}\n`);
    await vendorOk(library, 'verify');
    git(library, 'add', '--chmod=+x', SCRIPT);
    expect((await vendorOk(library, 'sync')).stderr).toBe('');
  });
});

test.each([
  ['no last line end', (text) => text.slice(0, -1)],
  ['a byte order mark', (text) => `\uFEFF${text}`],
])('a patch saved with %s gives the same skill', async (_, save) => {
  const { library } = await vendored();
  edit(library, ENTRY, 'Read the request', 'Read it twice');
  chmodSync(join(library, ENTRY), 0o755);
  await vendorOk(library, 'patch', 'pdf');
  const before = stateOf(join(library, 'upstream/acme/pdf'));
  writeFiles(library, { [PATCH]: save(read(library, PATCH)) });
  await vendorOk(library, 'sync');
  expect(stateOf(join(library, 'upstream/acme/pdf'))).toEqual(before);
  await vendorOk(library, 'verify', '--remote');
});

test('a damaged patch can be recorded anew, as its message says', async () => {
  const { library } = await vendored();
  edit(library, ENTRY, 'Read the request', 'Read it twice');
  await vendorOk(library, 'patch', 'pdf');
  const patch = read(library, PATCH);
  writeFiles(library, { [PATCH]: patch.replaceAll('\n', ' \n') });
  const [, cure] = /is damaged[^]*?`skillsite vendor ([^`]+)`/.exec((await vendor(library, 'sync')).stderr);
  await vendorOk(library, ...cure.split(' '));
  expect(read(library, PATCH)).toBe(patch);
});
