import { chownSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { commitAll, skillsite } from '../support/command.ts';
import { makeFolder, readFiles, symlink, writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';

const ambiguous = [
  'metadata:\n  version: "1"\n  internal:true',
  'metadata:\n  team: a: b\n    owner:me',
  'metadata: team: ops',
  'license: MIT: internal: true',
  '<<<<<<< HEAD\nlicense: MIT\n=======\ncompatibility: Linux\n>>>>>>> other',
  'license: "Deploy" means ship, as in "ship it"',
  'license: "MIT',
  'license: "MIT" compatibility: Linux',
  'license: a: b # a comment',
  'license: a: b\nruns on',
];
const certain = [
  ['license: a: b\n  runs on', 'license: "a: b runs on"'],
  ['license: "MIT" or later', 'license: "\\"MIT\\" or later"'],
  ["license: 'It's ours'", 'license: "It\'s ours"'],
];
const libraryOf = (...cases) =>
  makeFolder(Object.assign({}, ...cases.map((frontmatter, index) => skill(`s${index}`, { frontmatter }))));
const entryIn = (folder, index) => join(folder, `skills/s${index}/SKILL.md`);

let folder, owner;
beforeAll(async () => {
  folder = libraryOf(...certain.map(([typed]) => typed), ...ambiguous);
  if (process.getuid?.() === 0) chownSync(entryIn(folder, 0), 12345, 12345);
  owner = statSync(entryIn(folder, 0));
  expect((await skillsite(folder, ['validate', '--fix'])).status).toBe(1);
});

test('a value is quoted only where that is its one reading', () => {
  const expected = libraryOf(...certain.map(([, quoted]) => quoted), ...ambiguous);
  expect(Object.values(readFiles(folder)).map(String)).toEqual(
    Object.values(readFiles(expected)).map(String),
  );
});

test('a fixed file keeps its owner', () => {
  expect(statSync(entryIn(folder, 0))).toMatchObject({ uid: owner.uid, gid: owner.gid });
});

test('a vendored skill is not edited, through a link or as a library of its own', async () => {
  const upstream = makeFolder(skill('pdf', { description: 'PDF: reads them. Use when asked.' }), 'up');
  commitAll(upstream);
  const library = makeFolder();
  expect((await skillsite(library, ['vendor', 'add', upstream])).status).toBe(0);
  writeFiles(library, { '.claude/skills/pdf': symlink('../../upstream/up/pdf') });
  await skillsite(library, ['validate', '--fix']);
  await skillsite(library, ['validate', '--fix', '--library', 'upstream/up']);
  expect(readFileSync(join(library, 'upstream/up/pdf/SKILL.md'), 'utf8')).toContain(
    'description: PDF: reads',
  );
});
