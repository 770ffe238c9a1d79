import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { choiceSchema, parseChoices } from '../../src/install/files/choices.ts';
import { withChoices } from '../../src/install/files/edit-choices.ts';
import { parseInstallLock } from '../../src/install/files/install-lock.ts';
import { SkillsiteError } from '../../src/model/errors.ts';
import { makeFolder } from '../support/folders.ts';
import { refused } from './project.ts';

const bytesOf = (value) => Buffer.from(JSON.stringify(value));
const lockOf = ({
  name = 'pdf',
  path = 'SKILL.md',
  source = 'acme/skills',
  pin = 'a'.repeat(40),
  agents,
}) => ({
  version: 1,
  sources: [
    {
      choice: { source, agents },
      kind: 'git',
      pin,
      skills: [{ name, files: [{ path, mode: '644', sha256: 'b'.repeat(64) }] }],
    },
  ],
});

test.each([
  { name: '../../src' },
  { name: '..' },
  { path: '../../../README.md' },
  { path: '.git/hooks/pre-commit' },
  { agents: ['../src'] },
  { pin: '--upload-pack=x' },
  { source: 'https://me:s3cret@example.com/skills' },
])('a lock with %j is refused', (fields) => {
  expect(parseInstallLock(bytesOf(lockOf({})))).toHaveLength(1);
  expect(() => parseInstallLock(bytesOf(lockOf(fields)))).toThrow(
    /^skillsite.install.lock.json:(?!.*s3cret)/,
  );
});

test('a journal that names a place outside the skill folders is refused', async () => {
  const journal = JSON.stringify([{ location: '.claude/settings.json', removes: true, found: '' }]);
  const project = makeFolder({ '.claude/settings.json': '{}', '.skillsite-install/journal.json': journal });
  expect(await refused(project, '--force')).toContain('journal.json');
});

test('any lock is refused clearly, or names only paths inside a skill', async () => {
  const path = fc
    .array(fc.constantFrom('a', '..', '.', '/', '\\', 'C:', ' ', '\0'), { maxLength: 5 })
    .map((parts) => parts.join(''));
  const lock = fc.record({ name: path, path, source: fc.jsonValue() }, { requiredKeys: [] }).map(lockOf);
  await fc.assert(
    fc.property(fc.oneof(lock, fc.jsonValue()), (value) => {
      let sources;
      try {
        sources = parseInstallLock(bytesOf(value));
      } catch (error) {
        expect(error).toBeInstanceOf(SkillsiteError);
        return;
      }
      for (const { name, files } of sources.flatMap(({ skills }) => skills)) {
        expect(name).not.toMatch(/[/\\]|^\.*$/);
        for (const file of files) expect(file.path).not.toMatch(/(^|\/)\.\.(\/|$)|^\/|\\/);
      }
    }),
  );
});

test('the install file reads back as the choices that were written into it', async () => {
  const names = fc.subarray(['a', 'b', 'c']);
  const choice = fc
    .record({
      source: fc.constantFrom('./x', './y', './z'),
      ref: fc.constantFrom(undefined, 'v1'),
      skills: names,
      except: names,
      withLinks: fc.boolean(),
    })
    .map((fields) => choiceSchema.parse(fields));
  const choices = fc.uniqueArray(choice, { selector: ({ source }) => source, maxLength: 3 });
  await fc.assert(
    fc.property(choices, choices, fc.boolean(), (first, second, isCompact) => {
      const text = withChoices(undefined, first);
      const saved = isCompact ? JSON.stringify(JSON.parse(text)) : `\uFEFF${text.replaceAll('\n', '\r\n')}`;
      const read = parseChoices(Buffer.from(withChoices(Buffer.from(saved), second)));
      expect(new Set(read)).toEqual(new Set(second));
    }),
  );
});
