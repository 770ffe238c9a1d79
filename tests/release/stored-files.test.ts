import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageJson, packageRoot, skillsite } from '../support/command.ts';
import { readFiles, writeFiles } from '../support/folders.ts';
import { storedLibrary } from './stored.ts';

const read = (library, path) => readFileSync(join(library, path), 'utf8');

async function passes(library, line) {
  const { status, stdout, stderr } = await skillsite(library, line.split(' '));
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

test('every key of the config is read, and takes effect', async () => {
  const folder = storedLibrary();
  const { loadLibrary, validate } = await import(join(packageRoot, packageJson.exports['.'].default));
  const library = await loadLibrary(folder);
  expect(library.config).toMatchObject(JSON.parse(read(folder, 'skillsite.config.json')));
  expect(library.skills.map(({ name }) => name).join(' ')).toBe(
    'canary deploy docx notes payroll pdf rollback xlsx',
  );

  const findings = validate(library);
  expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(findings.filter(({ rule }) => rule === 'link-broken')).toMatchObject([{ file: 'skills/notes.md' }]);
  const { skills } = JSON.parse(await passes(folder, 'list --collection ops --format json'));
  expect(skills.map(({ name }) => name)).toEqual(['deploy', 'pdf']);
});

test('the routing tests run, each of them', async () => {
  const library = storedLibrary();
  const output = await passes(library, 'test --format json');
  expect(output).toContain('ship a release to production');
  expect(output).toContain('fill a pdf form');
});

test('the manifest, lock and patch verify, and make the same files again', async () => {
  const library = storedLibrary();
  const before = readFiles(library);
  await passes(library, 'vendor verify');
  rmSync(join(library, 'upstream/acme/pdf'), { recursive: true });
  expect((await skillsite(library, ['vendor', 'verify'])).status).toBe(1);
  await passes(library, 'vendor sync --offline');
  expect(readFiles(library)).toEqual(before);
});

test('an update carries the patch over, and leaves the other source as it was', async () => {
  const library = storedLibrary();
  const otherSource = () =>
    ['upstream.json', 'upstream.lock.json'].map((path) => JSON.parse(read(library, path)).sources[1]);
  const before = otherSource();
  await passes(library, 'vendor update acme --ref main --offline');
  const files = readFiles(join(library, 'upstream/acme/pdf'));
  expect(Object.keys(files)).toEqual([
    'SKILL.md',
    'notes.txt',
    'scripts/fill.sh',
    'scripts/sign.sh',
    'stamp.bin',
  ]);
  expect(String(files['SKILL.md'])).toMatch(/allowed-tools: Write[^]*The form is signed/);
  expect(otherSource()).toMatchObject(before);
  await passes(library, 'vendor verify');
});

test('the built site is overwritten, unless it holds a file that no build wrote', async () => {
  const library = storedLibrary({ '_site/mine.txt': 'Keep me.' });
  const before = readFiles(library);
  expect((await skillsite(library, ['build'])).status).toBe(2);
  expect(readFiles(library)).toEqual(before);

  rmSync(join(library, '_site/mine.txt'));
  rmSync(join(library, 'skills/notes.md'));
  writeFiles(library, { 'guides/on-call.md': '# On call\n\nStart with the pager.\n' });
  await passes(library, 'build');
  expect(read(library, '_site/guides/on-call/index.html')).toContain('Start with the pager.');
  expect(
    Object.keys(readFiles(join(library, '_site'))).filter((path) => /^(skills|downloads)\/notes/.test(path)),
  ).toEqual([]);
});
