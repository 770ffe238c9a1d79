import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { deadLinks } from '../support/site.ts';
import { useSampleSite } from './sample-site.ts';

const site = useSampleSite();
const open = useBrowser();
const rows = (page) => page.locator('.rows > li > a').allTextContents();

test('no link is dead under the base path', () => {
  expect(site.url).toMatch(/\/org\/repo\/$/);
  expect(deadLinks(site.out, '/org/repo/')).toEqual([]);
});

test('the catalog leads to a skill, a section of its file and a related skill', async () => {
  const page = await open(site.url);
  await page.locator('.rows').getByRole('link', { name: 'deploy-app' }).click();
  await page.getByRole('link', { name: 'the hosts' }).click();
  await page.waitForURL(`${site.url}files/deploy-app/references-hosts-md/#regions`);
  await page.getByLabel('Breadcrumbs').getByRole('link', { name: 'deploy-app' }).click();
  await page.locator('svg a', { hasText: 'migrate-database' }).click();
  await page.waitForURL(`${site.url}skills/migrate-database/`);
  expect(await page.locator('.related li').first().textContent()).toMatch(
    /Named by.*deploy-app.*for schema changes/s,
  );
});

test('every skill can be reached and read without JavaScript', async () => {
  const page = await open(site.url, { javaScriptEnabled: false });
  const first = await rows(page);
  expect(await page.locator('.search, .filters').filter({ visible: true }).count()).toBe(0);
  await page.getByRole('link', { name: 'Next' }).click();
  await page.waitForURL(/catalog\/2/);
  expect(new Set([...first, ...(await rows(page))]).size).toBe(67);
  await page.getByRole('link', { name: 'task-71' }).click();
  await page.getByText('Never skip the checks.').waitFor();
});

test('filters combine, reach past the first page, and live in the URL', async () => {
  const page = await open(site.url);
  await page.getByLabel('Tag').selectOption('topic-5');
  await expect.poll(() => rows(page)).toEqual(['task-15', 'task-29', 'task-43', 'task-57', 'task-71']);
  await page.getByLabel('Tag').selectOption('release');
  await expect.poll(() => rows(page)).toEqual(['deploy-app', 'migrate-database']);
  await page.getByLabel('Group').selectOption('ops');
  await expect.poll(() => rows(page)).toEqual(['deploy-app']);
  expect(page.url()).toBe(`${site.url}?tag=release&group=ops`);
  await page.goBack();
  await expect.poll(() => rows(page)).toHaveLength(2);
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect.poll(() => rows(page)).toHaveLength(60);

  const shared = await open(`${site.url}?layer=base`);
  await expect.poll(() => rows(shared)).toEqual(['format-code']);
  await shared.getByLabel('Source').selectOption('basics');
  await shared.getByText('1 of 67 skills: basics, base').waitFor();
  await (await open(`${site.url}?layer=base&group=ops`)).getByText('No skill fits').waitFor();
});

test('the first screen has the install command and the facts, and the command copies', async () => {
  const url = `${site.url}skills/deploy-app/`;
  const page = await open(url, { permissions: ['clipboard-read', 'clipboard-write'] });
  const facts = await page.locator('.facts').boundingBox();
  expect(facts.y + facts.height).toBeLessThan(800);
  await page.getByRole('button', { name: 'Copy' }).first().click();
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`npx skills add ${url}`);
});

test('the outline leads to a section and marks it', async () => {
  const page = await open(`${site.url}skills/deploy-app/`);
  await page.getByLabel('On this page').getByRole('link', { name: 'Guardrails' }).click();
  await expect.poll(() => page.locator('.outline [aria-current]').allTextContents()).toEqual(['Guardrails']);
});

test('the first Tab reaches a link that skips the header', async () => {
  const page = await open(`${site.url}skills/deploy-app/`);
  for (const key of ['Tab', 'Enter', 'Tab']) await page.keyboard.press(key);
  expect(await page.evaluate(() => document.activeElement.closest('nav').ariaLabel)).toBe('Breadcrumbs');
});

test('the theme follows the system until it is switched, and is then remembered', async () => {
  const page = await open(site.url, { colorScheme: 'dark' });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await background();
  await page.getByRole('button', { name: 'Dark theme', pressed: true }).click();
  await page.goto(`${site.url}health/`);
  expect(await background()).not.toBe(dark);
});

test('print drops the navigation and is light whatever the theme', async () => {
  const page = await open(`${site.url}skills/deploy-app/`, { colorScheme: 'dark' });
  await page.emulateMedia({ media: 'print' });
  expect(await page.locator('.masthead, .rail, .copy').filter({ visible: true }).count()).toBe(0);
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
    'rgb(255, 255, 255)',
  );
});

test('a skill page loads at most 30 KB of gzipped CSS and JavaScript, and nothing for search', async () => {
  const page = await open(`${site.url}skills/deploy-app/`);
  await page.waitForLoadState('networkidle');
  const paths = page.asked
    .map((url) => url.slice(site.url.length))
    .filter((path) => !path.startsWith('skills/'));
  expect(paths.filter((path) => !/^assets\/(style|early|main|chunk)-/.test(path))).toEqual([]);
  const bytes = paths.reduce((sum, path) => sum + gzipSync(site.read(path)).length, 0);
  expect(bytes).toBeGreaterThan(3000);
  expect(bytes).toBeLessThan(30_000);
});
