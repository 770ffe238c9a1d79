import { expect, test } from 'vitest';
import { skillsite } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { config, skill } from '../support/skills.ts';

test('validate refuses a logo that build would refuse', async () => {
  const folder = makeFolder({ ...skill('a'), ...config({ logo: 'logo.svg' }) });
  expect(await skillsite(folder, ['validate'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"logo.svg" is not an image'),
  });
  writeFiles(folder, { 'logo.svg': '<svg/>' });
  expect((await skillsite(folder, ['validate'])).status).toBe(0);
});
