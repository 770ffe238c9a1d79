import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { writeFiles } from '../support/folders.ts';
import { startDev } from '../support/site.ts';
import { skeletonBody, skill } from '../support/skills.ts';

const open = useBrowser();
const UNDER_BASE = ['--base', '/org/repo/'];

test('an edit, a new skill and a deletion show in an open page, and search follows', async () => {
  const { library, url } = await startDev({ ...skill('first'), ...skill('second') }, UNDER_BASE);
  const first = await open(`${url}skills/first/`);
  writeFiles(library, skill('first', { intro: 'A zeppelin arrives.' }));
  await first.getByText('A zeppelin arrives.').waitFor();

  // One save can reload a page twice, which would cut short a visit from that page to another.
  const page = await open(url);
  writeFiles(library, skill('third'));
  await page.getByRole('link', { name: 'third' }).waitFor();
  rmSync(join(library, 'skills/second'), { recursive: true });
  // The link is also missing while the page reloads, so this waits for a whole page without it.
  await page.locator('body:has(footer) .rows:not(:has-text("second"))').waitFor();
  expect((await fetch(`${url}skills/second/`)).status).toBe(404);

  const found = await open(`${url}?q=zeppelin`);
  await found.getByRole('group', { name: 'In the text' }).getByText('zeppelin').waitFor();
  expect(readdirSync(library)).toEqual(['skills']);
});

test('a broken skill or config shows its fault, and the server lives on', async () => {
  const { library, url, output } = await startDev(skill('first'), UNDER_BASE);
  const page = await open(`${url}skills/first/`);
  writeFiles(library, skill('first', { body: skeletonBody.replace('## Guardrails', '') }));
  await page.getByText('no "Guardrails" section').waitFor();
  await expect.poll(output).toMatch(/skills\/first\/SKILL\.md:\d+:\d+ error section-missing/);

  writeFiles(library, { 'skillsite.config.json': '{ "titel": "Ours" }' });
  await page.getByText('The library cannot be read').waitFor();
  writeFiles(library, { 'skillsite.config.json': '{ "title": "Ours" }', ...skill('first') });
  await page.getByRole('link', { name: 'Ours' }).waitFor();
});

test('it waits for a first skill, keeps findings open, and follows a mistyped name', async () => {
  const { library, url, output } = await startDev({}, UNDER_BASE);
  expect(output()).toContain('Waiting for a skill');
  const page = await open(url);
  const withWarning = (intro) => skill('first', { intro: `${intro} See /Users/sam/notes/plan.txt.` });
  writeFiles(library, withWarning('One.'));
  await page.getByRole('link', { name: 'first' }).click();
  await page.getByText('The validator has').click();
  writeFiles(library, withWarning('A zeppelin arrives.'));
  await page.locator('p', { hasText: 'A zeppelin arrives.' }).waitFor();
  await page.getByText('personal-path').waitFor();

  const entry = 'skills/first/SKILL.md';
  writeFiles(library, { [entry]: skill('first')[entry].replace('name: first', 'name: frist') });
  await page.getByText('name-mismatch').waitFor();
  writeFiles(library, skill('first', { intro: 'Fixed.' }));
  await page.getByText('Fixed.').waitFor();
  expect(page.url()).toBe(`${url}skills/first/`);
});
