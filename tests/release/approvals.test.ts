import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { skillsite } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';
import { APPROVED_LIBRARY } from './0.2.0/approved-library.ts';

const FILE = 'skillsite.approvals.json';

test('the approvals of 0.2.0 hold its ten kinds, and move to version 2 only when all is approved', async () => {
  const stored = readFileSync(new URL(`./0.2.0/${FILE}`, import.meta.url), 'utf8');
  const folder = makeFolder({ ...APPROVED_LIBRARY, [FILE]: stored });
  const approvals = () => JSON.parse(readFileSync(join(folder, FILE), 'utf8'));
  async function errors() {
    const { diagnostics } = JSON.parse((await skillsite(folder, ['validate', '--format', 'json'])).stdout);
    return diagnostics.filter(({ severity }) => severity === 'error').map(({ message }) => message);
  }

  // It lists only the host of the download and only the command of the hook.
  expect(await errors()).toEqual([
    'Not approved: "kit" runs by itself: date.',
    'Not approved: "setup" runs code that it downloads from https://get.skillsite-tests.dev/i.sh.',
  ]);
  await skillsite(folder, ['approve', 'kit']);
  expect([approvals().version, approvals().skills.deploy]).toEqual([1, JSON.parse(stored).skills.deploy]);
  writeFiles(folder, skill('more', { body: 'Run `gadgets --all`.' }));
  expect(await errors()).toEqual([]);

  await skillsite(folder, ['approve', '--all']);
  expect(approvals()).toMatchObject({ version: 2, skills: { more: { 'runs-command': ['gadgets'] } } });
  expect(approvals().skills.deploy).toMatchObject(JSON.parse(stored).skills.deploy);
});
