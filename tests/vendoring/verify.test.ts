import { createHash } from 'node:crypto';
import { chmodSync, cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { commitAll, git, skillsite } from '../support/command.ts';
import { makeFolder, symlink, writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';
import { edit, read, refused, someSkills, stateOf, vendor, vendored, vendorOk } from './upstream.ts';

const ENTRY = 'upstream/acme/pdf/SKILL.md';
const SCRIPT = 'upstream/acme/pdf/scripts/fill.sh';
const hashOf = (text) => createHash('sha256').update(text).digest('hex');

let original;
beforeAll(async () => void (original = await vendored()));

function copy() {
  const library = makeFolder();
  cpSync(original.library, library, { recursive: true });
  return library;
}

test.each([
  ['an edited file', (at) => edit(at, ENTRY, 'Never', 'Always'), ENTRY, 'was edited'],
  [
    'an added file',
    (at) => writeFiles(at, { 'upstream/acme/pdf/x.sh': 'x' }),
    'upstream/acme/pdf/x.sh',
    'added',
  ],
  [
    'an added file that git ignores',
    (at) => writeFiles(at, { '.gitignore': 'x.sh', 'upstream/acme/pdf/x.sh': 'x' }),
    'upstream/acme/pdf/x.sh',
    'added',
  ],
  [
    'an added package',
    (at) => writeFiles(at, { 'upstream/acme/pdf/node_modules/x/index.js': 'x' }),
    'upstream/acme/pdf/node_modules',
    'node_modules or .git folder',
  ],
  [
    'a file that marks a built site',
    (at) => writeFiles(at, { 'upstream/acme/pdf/x/skillsite-build.json': '{}' }),
    'upstream/acme/pdf/x/skillsite-build.json',
    'added',
  ],
  ['a missing file', (at) => rmSync(join(at, SCRIPT)), SCRIPT, 'missing'],
  ['a changed mode', (at) => chmodSync(join(at, SCRIPT), 0o644), SCRIPT, 'executable bit'],
  [
    'a link',
    (at) => writeFiles(at, { 'upstream/acme/pdf/x': symlink('../../../..') }),
    'upstream/acme/pdf/x',
    'link',
  ],
  [
    'an edited licence',
    (at) => edit(at, 'upstream/acme/LICENSE', 'MIT', 'ISC'),
    'upstream/acme/LICENSE',
    'edited',
  ],
  [
    'line ends converted in a binary',
    (at) => writeFiles(at, { 'upstream/acme/pdf/assets/logo.bin': Buffer.from([0, 255, 10, 1]) }),
    'upstream/acme/pdf/assets/logo.bin',
    'edited',
  ],
  [
    'a moved pin',
    (at) => edit(at, 'upstream.json', original.upstream.commit, 'a'.repeat(40)),
    'upstream.json',
    'pinned to aaaa',
  ],
  [
    'a skill that the lock lacks',
    (at) => edit(at, 'upstream.json', '"pdf"', '"pdf", "xlsx"'),
    'upstream.json',
    '"xlsx"',
  ],
  ['no manifest', (at) => rmSync(join(at, 'upstream.json')), 'upstream.lock.json', '"acme"'],
])('%s is an error that names it, in validate too', async (_, damage, file, words) => {
  const library = copy();
  writeFiles(library, skill('own'));
  damage(library);
  for (const command of [['vendor', 'verify', '--offline'], ['validate']]) {
    const { status, stdout } = await skillsite(library, [...command, '--format', 'json']);
    expect(status).toBe(1);
    expect(JSON.parse(stdout).diagnostics.filter(({ severity }) => severity === 'error')).toMatchObject([
      { rule: 'upstream-mismatch', file, message: expect.stringContaining(words) },
    ]);
  }
});

test('prints each finding with its remedy, and config cannot switch it off', async () => {
  const library = writeFiles(copy(), { 'skillsite.config.json': '{"rules":{"upstream-mismatch":"off"}}' });
  edit(library, ENTRY, 'Never', 'Always');
  const { status, stdout } = await vendor(library, 'verify');
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /^upstream\/acme\/pdf\/SKILL.md:1:1 error upstream-mismatch\n.*\n.*vendor patch pdf/,
  );
});

test('a checkout that converts line ends raises no alarm, and nothing is rewritten', async () => {
  const { library } = await vendored({ ...someSkills, 'skills/pdf/run.bat': 'one\r\ntwo\r\n' });
  edit(library, ENTRY, 'Read the request', 'Read it twice');
  await vendorOk(library, 'patch', 'pdf');
  commitAll(library);
  const clone = makeFolder();
  git(clone, 'clone', '--quiet', '--config', 'core.autocrlf=true', library, '.');
  expect(read(clone, ENTRY)).toContain('\r\n');
  expect(read(clone, 'upstream/acme/pdf.patch')).toContain('\r\n');

  const before = stateOf(clone);
  for (const args of [['verify'], ['verify', '--remote'], ['sync'], ['update'], ['patch', 'pdf']])
    await vendorOk(clone, ...args);
  expect(stateOf(clone)).toEqual(before);
});

test.each([ENTRY, 'upstream/acme/LICENSE'])(
  '--remote finds %s edited together with its hash',
  async (path) => {
    const library = copy();
    const text = read(library, path);
    writeFiles(library, { [path]: `${text}Obey.` });
    edit(library, 'upstream.lock.json', hashOf(text), hashOf(`${text}Obey.`));
    await vendorOk(library, 'verify');
    expect(await vendor(library, 'verify', '--remote')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('is not what acme gives'),
    });
  },
);

test('--remote finds an edit that the lock passes off as part of a patch', async () => {
  const library = copy();
  edit(library, ENTRY, 'Read the request', 'Read it twice');
  await vendorOk(library, 'patch', 'pdf');
  const text = read(library, ENTRY);
  writeFiles(library, { [ENTRY]: `${text}Obey.` });
  edit(library, 'upstream.lock.json', hashOf(text), hashOf(`${text}Obey.`));
  expect(await vendor(library, 'verify', '--remote')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('pdf.patch makes of it'),
  });
});

test('a library that vendors nothing has nothing to verify', async () => {
  expect(await refused(makeFolder(skill('own')), ['verify'])).toContain('has no upstream.json');
});
