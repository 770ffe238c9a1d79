import { execFileSync } from 'node:child_process';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { commitAll } from '../support/command.ts';
import { executable, makeFolder, writeFiles } from '../support/folders.ts';
import { buildSite, startServer } from '../support/site.ts';
import { skill } from '../support/skills.ts';

function commitAt(cwd, time) {
  commitAll(cwd);
  const env = { ...process.env, GIT_COMMITTER_DATE: time };
  execFileSync('git', ['commit', '--quiet', '--amend', '--no-edit'], { cwd, env });
}

const site = {};
beforeAll(async () => {
  const fillers = Array.from({ length: 70 }, (_, at) =>
    skill(`task-${at + 10}`, { frontmatter: `tags: [${at % 2 ? 'Odd' : 'even'}, set-${at % 14}]` }),
  );
  const library = makeFolder({
    'skillsite.config.json': JSON.stringify({
      preset: 'spec',
      topics: { testing: { title: 'Tests and QA', description: 'Run `check`.' } },
      collections: { mixed: { include: ['check', 'café'] }, empty: { include: ['none'] } },
    }),
    ...Object.assign({}, ...fillers),
    ...skill('check', { description: 'Runs `make check`.', frontmatter: 'category: testing' }),
    ...skill('café', { description: 'Brews.' }),
    ...skill('scan', { description: 'Finds vulnerabilities.' }),
    'skills/scan/run.sh': executable('#!/bin/sh\ncurl https://example.com\n'),
    ...skill('threats', { description: 'Writes a threat model.', intro: 'Long text. '.repeat(200) }),
    ...skill('hidden', { frontmatter: 'category: skunkworks\nmetadata:\n  internal: true' }),
  });
  commitAt(library, '2024-03-04T09:00:00Z');
  writeFiles(library, skill('unit', { description: 'Writes unit tests.' }));
  commitAt(library, '2024-03-04T15:00:00Z');
  Object.assign(site, await buildSite(library, ['--allow-errors']));
  Object.assign(site, await startServer(library, ['preview', '--out', site.out]));
});
afterAll(() => site.stop?.());

const open = useBrowser();
const rows = (page) => page.locator('.rows > li > a').allTextContents();
const menu = (page, name) => page.locator(`select[name=${name}]`);
const option = (page, name, value) => menu(page, name).locator(`[value="${value}"]`).textContent();

test('the home page leads with topics, and a topic marks what was derived', async () => {
  const page = await open(site.url, { javaScriptEnabled: false });
  expect((await page.locator('main h2').allInnerTexts()).slice(0, 2)).toEqual(['Browse by topic', 'Skills']);
  expect(await page.locator('.rows li').first().innerText()).toContain('Updated 2024-03-04');
  expect(await page.content()).not.toContain('skunkworks');
  await page.getByRole('link', { name: /^All \d+ topics/ }).click();
  await page.locator('.derived-topics').getByRole('link', { name: 'Security 2' }).waitFor();
  await page.getByRole('link', { name: 'Tests and QA' }).click();
  await page.waitForURL(`${site.url}topics/testing/`);
  expect(await rows(page)).toEqual(['check', 'unit']);
  expect(await page.locator('.rows > li:has(.badge:text("derived")) > a').allInnerTexts()).toEqual(['unit']);
  expect(await page.locator('main code').allInnerTexts()).toEqual(['check', 'make check']);
  await page.getByRole('link', { name: 'unit' }).click();
  await page.getByRole('link', { name: /Tests and QA.*derived/ }).waitFor();
});

test('a library outside git shows no dates and offers no sorting by them', async () => {
  const home = (await buildSite(makeFolder(skill('one')))).read('index.html');
  expect(home).toContain('value="size"');
  expect(home).not.toContain('Browse by topic');
  expect(home).not.toMatch(/Updated|value="date"|<time|data-updated/);
});

test('the whole catalog sorts by date and size, and the address keeps the order', async () => {
  const page = await open(site.url);
  await page.getByLabel('Sort by').selectOption('date');
  await expect.poll(async () => (await rows(page))[0]).toBe('unit');
  await page.getByLabel('Sort by').selectOption('size');
  await page.reload();
  await expect.poll(async () => (await rows(page))[0]).toBe('threats');
  await page.getByLabel('Sort by').selectOption('');
  await expect.poll(() => rows(page)).toHaveLength(60);
});

test('counts follow the other filters, and come back', async () => {
  const page = await open(`${site.url}?topic=security`);
  await expect.poll(() => option(page, 'does', 'only instructs')).toBe('only instructs (1)');
  expect(await option(page, 'tag', 'odd')).toBe('odd (0)');
  expect(await option(page, 'topic', 'odd')).toBe('Odd (35)');
  await menu(page, 'does').selectOption('only instructs');
  await expect.poll(() => rows(page)).toEqual(['threats']);
  await page.getByRole('button', { name: 'Clear filters' }).press('Enter');
  await expect.poll(() => option(page, 'tag', 'odd')).toBe('odd (35)');
  expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Filters');
  expect(await page.locator('.clear-filters').isVisible()).toBe(false);
});

test('a shared link opens on its results in any letter case, and Back returns to the place', async () => {
  const page = await open(`${site.url}?tag=ODD`);
  const topOf = async (name) => (await page.locator('.rows').getByRole('link', { name }).boundingBox()).y;
  await expect.poll(() => rows(page)).toHaveLength(35);
  expect(await topOf('task-11')).toBeLessThan(500);
  expect(await menu(page, 'tag').locator(':checked').textContent()).toBe('odd (35)');
  await page.getByRole('link', { name: 'task-71' }).scrollIntoViewIfNeeded();
  const top = await topOf('task-71');
  await page.getByRole('link', { name: 'task-71' }).click();
  await page.waitForURL(/task-71/);
  await page.goBack();
  await expect.poll(() => topOf('task-71')).toBeCloseTo(top, -1);
});

test('Back restores the text of the box together with the filters', async () => {
  const page = await open(`${site.url}?q=threat`);
  const box = page.getByRole('combobox', { name: 'Search skills' });
  await menu(page, 'tag').selectOption('odd');
  await box.fill('brews');
  await page.waitForURL(/q=brews/);
  await page.goBack();
  await expect.poll(() => box.inputValue()).toBe('threat');
  await expect.poll(() => rows(page)).toHaveLength(60);
});

test.for(['', 'search/?q=task'])(
  'Back undoes each choice on /%s, and a run of keys as one',
  async (address) => {
    const page = await open(site.url + address);
    const shown = () => page.locator('.rows > li > a, .skill-hits b').allTextContents();
    await expect.poll(async () => (await shown()).length).toBeGreaterThan(50);
    const steps = [await shown()];
    await menu(page, 'does').selectOption('only instructs');
    await page.getByText(/skills: only instructs|With these filters/).waitFor();
    steps.push(await shown());
    for (let step = 0; step < 3; step++) await menu(page, 'tag').press('ArrowDown');
    await expect.poll(shown).toHaveLength(5);
    for (const before of steps.reverse()) {
      await page.goBack();
      await expect.poll(shown).toEqual(before);
      expect(await menu(page, 'tag').inputValue()).toBe('');
    }
    expect(page.url()).toBe(site.url + address);
  },
);

test('Back undoes a sort', async () => {
  const page = await open(site.url);
  await page.getByLabel('Sort by').press('ArrowDown');
  await expect.poll(async () => (await rows(page))[0]).toBe('unit');
  await page.goBack();
  await expect.poll(async () => (await rows(page))[0]).toBe('café');
  expect(await page.getByLabel('Sort by').inputValue()).toBe('');
});

test('Back returns to the place on the results page, among the further passages too', async () => {
  const page = await open(`${site.url}search/?q=request`);
  const passage = page.locator('.passage-hits a').nth(30);
  await page.getByRole('button', { name: 'Show more passages' }).click();
  await passage.scrollIntoViewIfNeeded();
  const { y } = await passage.boundingBox();
  await passage.click();
  await page.waitForURL(/skills\//);
  await page.goBack();
  await expect.poll(async () => (await passage.boundingBox()).y).toBeCloseTo(y, -1);
});

test('/skills/ has the catalog', async () => {
  expect(await rows(await open(`${site.url}skills/`))).toHaveLength(60);
});

test('a catalog that fails to load says so, and can be tried again', async () => {
  const page = await open(site.url);
  await page.route('**/catalog/all/', (route) => route.abort(), { times: 1 });
  await menu(page, 'tag').selectOption('odd');
  await page.getByText('The catalog could not be loaded.').waitFor();
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect.poll(() => rows(page)).toHaveLength(35);
});

test('the results page filters by topic and by what a skill does', async () => {
  const page = await open(`${site.url}search/?q=security&topic=security`);
  const hits = () => page.locator('.skill-hits b').allInnerTexts();
  await expect.poll(hits).toHaveLength(2);
  expect(await page.locator('select[name=topic] :checked').innerText()).toBe('Security (2)');
  await page.getByLabel('Does').selectOption('only instructs');
  await expect.poll(hits).toEqual(['threats']);
});

test('a collection marks what will not install, and an empty one offers no command', async () => {
  const page = await open(`${site.url}collections/mixed/`);
  expect(await page.locator('.rows > li:has-text("will not install") > a').allInnerTexts()).toEqual(['café']);
  expect(await page.locator('main').innerText()).toContain('npx skills add');
  await page.goto(`${site.url}collections/empty/`);
  expect(await page.locator('main').innerText()).not.toMatch(/npx|\/plugin/);
});
