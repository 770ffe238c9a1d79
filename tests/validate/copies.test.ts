import { expect, test } from 'vitest';
import { skillsite } from '../support/command.ts';
import { makeFolder, symlink } from '../support/folders.ts';
import { skillText } from '../support/skills.ts';
import { check, idsOf } from './examples.ts';

test('list says which copies it leaves out, and a link is no copy', async () => {
  const text = skillText('setup');
  const library = makeFolder({
    'skills/a/setup/SKILL.md': text,
    'skills/b/setup/SKILL.md': text,
    'skills/c/setup': symlink('../a/setup'),
  });
  const { stderr } = await skillsite(library, ['list']);
  expect(stderr).toMatch(/^1 skill\.\n.* 1 copy: skills\/b\/setup\.\n$/);
});

test.each([
  ['video/linux', 'chat/linux', false],
  ['video/linux', 'video/linux', true],
])('%s and %s, in folders of one name, are duplicates: %s', async (first, second, isDuplicate) => {
  const files = {
    'skills/a/linux/SKILL.md': skillText(first),
    'skills/b/linux/SKILL.md': skillText(second, { intro: 'Other.' }),
  };
  expect(idsOf(await check(files)).includes('name-duplicate')).toBe(isDuplicate);
});
