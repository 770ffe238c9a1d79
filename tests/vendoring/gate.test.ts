import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { commitAll, skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { buildSite, textOf } from '../support/site.ts';
import { skill } from '../support/skills.ts';

const edited = ['LICENSE', 'pdf/run.sh', 'replaced/run.sh'].map((path) => `upstream/up/${path}`);
let folder;
const edit = () => edited.forEach((path) => appendFileSync(join(folder, path), 'More.\n'));

async function mismatches(...args) {
  const { status, stdout } = await skillsite(folder, ['validate', '--format', 'json', ...args]);
  const found = JSON.parse(stdout).diagnostics.filter(({ rule }) => rule === 'upstream-mismatch');
  return [status, ...found.map(({ file }) => file)];
}

beforeAll(async () => {
  const scripts = { 'skills/pdf/run.sh': 'true\n', 'skills/replaced/run.sh': 'true\n' };
  const upstream = makeFolder(
    { LICENSE: 'MIT License\n', ...skill('pdf'), ...skill('replaced'), ...scripts },
    'up',
  );
  commitAll(upstream);
  folder = makeFolder(skill('replaced'));
  expect((await skillsite(folder, ['vendor', 'add', upstream])).status).toBe(0);
  edit();
  commitAll(folder);
});

test('an edited vendored file fails its own skill', async () => {
  expect(await mismatches('upstream/up/pdf')).toEqual([1, 'upstream/up/pdf/run.sh']);
});

test('its page says so', async () => {
  const { page } = await buildSite(folder, ['--allow-errors']);
  expect(textOf(page('skills/pdf/'))).toContain('upstream/up/pdf/run.sh was edited after it was vendored');
});

test('--since passes an old edit, and fails a second one, also outside the skills that are shown', async () => {
  expect(await mismatches('--since', 'HEAD')).toEqual([0]);
  edit();
  expect(await mismatches('--since', 'HEAD')).toEqual([1, ...edited]);
});
