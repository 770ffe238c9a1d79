import { execFileSync } from 'node:child_process';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { PATIENTLY, useBrowser } from '../support/browser.ts';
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
const until = (read) => expect.poll(read, PATIENTLY);
const chip = (page, name, value) => page.locator(`[data-filter=${name}] button[value="${value}"]`);

test('the home page leads with topics and recent skills, and a topic marks what was derived', async () => {
  const page = await open(site.url, { javaScriptEnabled: false });
  expect((await page.locator('main h2').allInnerTexts()).slice(0, 2)).toEqual(['Topics', 'Recently updated']);
  expect(await page.locator('.recent li').first().innerText()).toMatch(/^unit.*2024-03-04$/s);
  expect(await page.locator('.topics.derived a').allInnerTexts()).toContain('Security 2');
  expect(await page.content()).not.toContain('skunkworks');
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
  expect(home).not.toMatch(/Recently updated|value="date"|<time|data-updated/);
});

test('the whole catalog sorts by date and size, and the address keeps the order', async () => {
  const page = await open(site.url);
  await page.getByLabel('Sort by').selectOption('date');
  await until(async () => (await rows(page))[0]).toBe('unit');
  await page.getByLabel('Sort by').selectOption('size');
  await page.reload();
  await until(async () => (await rows(page))[0]).toBe('threats');
  await page.getByLabel('Sort by').selectOption('');
  await until(() => rows(page)).toHaveLength(60);
});

test('counts follow the other filters, and come back', async () => {
  const page = await open(`${site.url}?topic=security`);
  await until(() => chip(page, 'does', 'only instructs').innerText()).toBe('only instructs 1');
  expect(await chip(page, 'tag', 'odd').innerText()).toBe('odd 0');
  expect(await chip(page, 'topic', 'odd').innerText()).toBe('Odd 35');
  await chip(page, 'does', 'only instructs').click();
  await until(() => rows(page)).toEqual(['threats']);
  await page.getByRole('button', { name: 'Clear filters' }).press('Enter');
  await until(() => chip(page, 'tag', 'odd').innerText()).toBe('odd 35');
  expect(await page.locator(':focus').innerText()).toBe('Clear filters');
  await page.keyboard.press('Tab');
  expect(await page.locator('.clear-filters').isVisible()).toBe(false);
});

test('a shared link opens on its results in any letter case, and Back returns to the place', async () => {
  const page = await open(`${site.url}?tag=ODD`);
  const topOf = async (name) => (await page.locator('.rows').getByRole('link', { name }).boundingBox()).y;
  await until(() => rows(page)).toHaveLength(35);
  expect(await topOf('task-11')).toBeLessThan(500);
  expect(await page.getByRole('button', { pressed: true }).innerText()).toBe('odd 35');
  await page.getByRole('link', { name: 'task-71' }).scrollIntoViewIfNeeded();
  const top = await topOf('task-71');
  await page.getByRole('link', { name: 'task-71' }).click();
  await page.waitForURL(/task-71/);
  await page.goBack();
  await until(() => topOf('task-71')).toBeCloseTo(top, -1);
});

test('Back restores the text of the box together with the filters', async () => {
  const page = await open(`${site.url}?q=threat`);
  const box = page.getByRole('combobox', { name: 'Search skills' });
  await chip(page, 'tag', 'odd').click();
  await box.fill('brews');
  await page.waitForURL(/q=brews/);
  await page.goBack();
  await until(() => box.inputValue()).toBe('threat');
  await until(() => rows(page)).toHaveLength(60);
});

test('arrow keys in a menu add no history', async () => {
  const page = await open(site.url);
  const before = await page.evaluate(() => history.length);
  for (let step = 0; step < 3; step++) await page.getByLabel('Another tag').press('ArrowDown');
  await until(() => rows(page)).toHaveLength(5);
  expect(await page.evaluate(() => history.length)).toBe(before);
});

test('a catalog that fails to load says so, and can be tried again', async () => {
  const page = await open(site.url);
  await page.route('**/catalog/all/', (route) => route.abort(), { times: 1 });
  await chip(page, 'tag', 'odd').click();
  await page.getByText('The catalog could not be loaded.').waitFor();
  await page.getByRole('button', { name: 'Try again' }).click();
  await until(() => rows(page)).toHaveLength(35);
});

test('the results page filters by topic and by what a skill does', async () => {
  const page = await open(`${site.url}search/?q=security&topic=security`);
  const hits = () => page.locator('.skill-hits b').allInnerTexts();
  await until(hits).toHaveLength(2);
  expect(await page.locator('select[name=topic] :checked').innerText()).toBe('Security (2)');
  await page.getByLabel('Does').selectOption('only instructs');
  await until(hits).toEqual(['threats']);
});

test('a collection marks what will not install, and an empty one offers no command', async () => {
  const page = await open(`${site.url}collections/mixed/`);
  expect(await page.locator('.rows > li:has-text("will not install") > a').allInnerTexts()).toEqual(['café']);
  expect(await page.locator('main').innerText()).toContain('npx skills add');
  await page.goto(`${site.url}collections/empty/`);
  expect(await page.locator('main').innerText()).not.toMatch(/npx|\/plugin/);
});
