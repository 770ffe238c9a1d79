import { expect, test } from 'vitest';
import { skill } from '../support/skills.ts';
import { publish } from './publish.ts';

test('a Git LFS pointer draws a warning, and a file that quotes one does not', async () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 5\n`;
  const { warnings } = await publish({ ...skill('a', { intro: pointer }), 'skills/a/map.png': pointer });
  expect(warnings).toMatch(/Git LFS pointers.*: skills\/a\/map\.png\. Run "git lfs pull"/);
});
