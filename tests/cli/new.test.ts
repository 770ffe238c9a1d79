import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadLibrary } from '../../src/library/load-library.ts';
import { validate } from '../../src/validate/validate.ts';
import { skillsite } from '../support/command.ts';
import { makeFolder, readFiles } from '../support/folders.ts';
import { skill, skillText } from '../support/skills.ts';

test.each([
  ['rotate-keys', {}],
  ['12306', { preset: 'spec' }],
  ['部署', { skeleton: { sections: ['Purpose', 'Procedure', 'Done'] } }],
])('%s has nothing wrong but a warning for each placeholder', async (name, config) => {
  const folder = makeFolder({ 'skillsite.config.json': JSON.stringify(config) });
  expect(await skillsite(folder, ['new', name])).toMatchObject({
    status: 0,
    stdout: `skills/${name}/SKILL.md\n`,
  });
  const marks = readFileSync(join(folder, 'skills', name, 'SKILL.md'), 'utf8').match(/TODO/g);
  const found = validate(await loadLibrary(folder)).map(({ rule, severity }) => `${severity} ${rule}`);
  expect(found).toEqual(marks.map(() => 'warning placeholder-left'));
});

test('writes beside the existing skills, and quotes the description', async () => {
  const folder = makeFolder({ '.claude/skills/a/SKILL.md': skillText('a') });
  const description = 'Use when: "issue #12" comes up';
  await skillsite(folder, ['new', 'b', '--description', description]);
  expect((await loadLibrary(folder)).skills[1]).toMatchObject({ path: '.claude/skills/b', description });
});

test.each([
  ['a', 'already named'],
  ['notes', 'already exists'],
  ['../Rotate Keys', 'skillsite new rotate-keys'],
])('refuses %s and changes nothing', async (name, message) => {
  const folder = makeFolder({ ...skill('a'), 'skills/notes/draft.txt': 'Mine.' });
  const before = readFiles(folder);
  expect(await skillsite(folder, ['new', name])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
  expect(readFiles(folder)).toEqual(before);
});
