import { expect, test } from 'vitest';
import { PATIENTLY, useBrowser } from '../support/browser.ts';
import { skillsite } from '../support/command.ts';
import { useSampleSite } from './sample-site.ts';

const site = useSampleSite();
const open = useBrowser();
const box = (page) => page.getByRole('combobox', { name: 'Search skills' });
const titles = (page, group) =>
  page.getByRole('listbox').getByRole('group', { name: group }).locator('b').allTextContents();
const selected = (page) => page.locator('[role=option][aria-selected=true] b').allTextContents();

test('a sentence with a typo, then Enter, opens the right skill', async () => {
  const page = await open(site.url);
  await page.keyboard.press('/');
  await page.keyboard.type('I need to add a colum to my databse');
  await page.keyboard.press('Enter');
  await page.waitForURL(`${site.url}skills/migrate-database/`);
  await page.goBack();
  await expect.poll(() => selected(page), PATIENTLY).toEqual(['migrate-database']);
});

test('the box ranks as the search command does', async () => {
  const query = 'code release';
  const { stdout } = await skillsite(site.library, ['search', query, '--format', 'json', '--limit', '8']);
  const names = JSON.parse(stdout).results.map(({ name }) => name);
  expect(names.length).toBeGreaterThan(2);
  const page = await open(`${site.url}?q=${encodeURIComponent(query)}`);
  await expect.poll(() => titles(page, 'Skills'), PATIENTLY).toEqual(names);
});

test('Ctrl+K, the arrows and Escape work the dialog, and the query is in the URL', async () => {
  const page = await open(`${site.url}health/`);
  await page.keyboard.press('Control+k');
  await page.keyboard.type('code');
  await page.waitForURL(`${site.url}health/?q=code`);
  await page.getByRole('listbox').getByRole('option').first().waitFor();
  const [first, second] = await titles(page, 'Skills');
  await page.keyboard.press('ArrowDown');
  await expect.poll(() => selected(page), PATIENTLY).toEqual([second]);
  await page.keyboard.press('ArrowUp');
  await expect.poll(() => selected(page), PATIENTLY).toEqual([first]);
  await page.keyboard.press('Escape');
  await page.waitForURL(`${site.url}health/`);
  expect(await box(page).isVisible()).toBe(false);
});

test('a slash typed into the box stays a slash', async () => {
  const page = await open(site.url);
  await box(page).pressSequentially('ci/cd');
  expect(await box(page).inputValue()).toBe('ci/cd');
});

test('a word from a supporting file leads to its section, and Pagefind loads after the ranker', async () => {
  const page = await open(`${site.url}skills/task-10/?q=zeppelin`);
  const hit = page.getByRole('group', { name: 'In the text' }).getByRole('option');
  expect(await hit.locator('b').textContent()).toBe('deploy-app › references/hosts.md › Regions');
  expect(await hit.locator('mark').allTextContents()).toEqual(['zeppelin']);
  const first = (part) => page.asked.findIndex((url) => url.includes(part));
  expect(first('pagefind')).toBeGreaterThan(first('search-index.json'));
  await hit.click();
  await page.waitForURL(`${site.url}files/deploy-app/references-hosts-md/#regions`);
});

test('Chinese is found by the ranker and in the text', async () => {
  const page = await open(site.url);
  await box(page).fill('帮我审查代码');
  await expect.poll(() => selected(page), PATIENTLY).toEqual(['review-zh']);
  await box(page).fill('数据库连接池');
  await expect.poll(() => titles(page, 'In the text'), PATIENTLY).toEqual(['review-zh › 工作流程']);
  expect(await page.getByRole('listbox').getByRole('option').last().textContent()).toContain(
    '检查数据库连接池的配置',
  );
});

test('a search with no hits says so, and one that cannot load says that and recovers', async () => {
  const page = await open(site.url);
  await page.route('**/search-index.json', (route) => route.fulfill({ status: 503 }));
  await box(page).fill('deploy');
  await page.getByText('The search index could not be loaded').waitFor();
  await page.unroute('**/search-index.json');
  await box(page).fill('qqqqzzzz');
  await page.getByText('Nothing matches “qqqqzzzz”').waitFor();
  expect(await box(page).getAttribute('aria-expanded')).toBe('false');
});

test('a missing address gets a 404 page whose search works', async () => {
  const address = `${site.url}skills/gone/deeper/`;
  expect((await fetch(address)).status).toBe(404);
  const page = await open(address);
  await box(page).fill('deploy');
  await box(page).press('Enter');
  await page.waitForURL(`${site.url}skills/deploy-app/`);
});
