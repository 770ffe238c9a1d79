import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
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
  await expect.poll(() => selected(page)).toEqual(['migrate-database']);
});

test('the box ranks as the search command does', async () => {
  const query = 'code release';
  const { stdout } = await skillsite(site.library, ['search', query, '--format', 'json', '--limit', '8']);
  const names = JSON.parse(stdout).results.map(({ name }) => name);
  expect(names.length).toBeGreaterThan(2);
  const page = await open(`${site.url}?q=${encodeURIComponent(query)}`);
  await expect.poll(() => titles(page, 'Skills')).toEqual(names);
});

test('Ctrl+K, the arrows and Escape work the dialog, and the query is in the URL', async () => {
  const page = await open(`${site.url}health/`);
  await page.keyboard.press('Control+k');
  await page.keyboard.type('code');
  await page.waitForURL(`${site.url}health/?q=code`);
  await page.getByRole('listbox').getByRole('option').first().waitFor();
  const [first, second] = await titles(page, 'Skills');
  await page.keyboard.press('ArrowDown');
  await expect.poll(() => selected(page)).toEqual([second]);
  await page.keyboard.press('ArrowUp');
  await expect.poll(() => selected(page)).toEqual([first]);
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
  await expect.poll(() => selected(page)).toEqual(['review-zh']);
  await box(page).fill('数据库连接池');
  await expect.poll(() => titles(page, 'In the text')).toEqual(['review-zh › 工作流程']);
  expect(await passages(page).textContent()).toContain('检查数据库连接池的配置');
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

const passages = (page) => page.getByRole('group', { name: 'In the text' }).getByRole('option');
const status = (page) => page.locator('.search-status').textContent();

test.for([
  ['a script opens its line', 'echo', 'files/deploy-app/scripts-ship-sh/#L2'],
  ['a guide opens its section', '"two readers"', 'guides/team/#reviews'],
  ['a built-in guide opens it', '"three tiers of knowledge"', 'guides/three-tiers/'],
])('a hit in %s', async ([, query, address]) => {
  const page = await open(`${site.url}?q=${encodeURIComponent(query)}`);
  const hrefs = () => passages(page).evaluateAll((links) => links.map((link) => link.href));
  await expect.poll(hrefs).toContain(site.url + address);
});

test('a quoted phrase goes above the skills', async () => {
  const page = await open(`${site.url}?q=${encodeURIComponent('"start with deploy-app"')}`);
  await expect.poll(() => selected(page)).toEqual(['Guides › Team habits › Team habits']);
  expect(await titles(page, 'Skills')).toContain('deploy-app');
});

test.for([
  ['quoted', '"cluster is in the north"', 'files/deploy-app/references-hosts-md/#regions'],
  ['pasted', 'The zeppelin cluster is in the north.', 'files/deploy-app/references-hosts-md/#regions'],
  ['Chinese', '检查数据库连接池的配置', `skills/review-zh/#${encodeURIComponent('工作流程')}`],
  ['quoted Chinese', '「据库连接池的配」', `skills/review-zh/#${encodeURIComponent('工作流程')}`],
])('a %s phrase with Enter at once opens its passage', async ([, phrase, address]) => {
  const page = await open(site.url);
  await box(page).fill(phrase);
  await box(page).press('Enter');
  await page.waitForURL(site.url + address);
});

test('a typed phrase opens its passage, but waits only a second for the text', async () => {
  const page = await open(site.url);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await box(page).pressSequentially('the zeppelin cluster is in the north');
  await page.getByText('Searching the text…').waitFor();
  await page.clock.runFor(200);
  await expect.poll(() => selected(page)).toEqual(['deploy-app › references/hosts.md › Regions']);

  await page.context().route('**/pagefind.js', () => undefined);
  await page.goto(site.url);
  await box(page).pressSequentially('deploy the zeppelin cluster up north');
  await page.getByText('Searching the text…').waitFor();
  expect(await selected(page)).toEqual([]);
  await page.clock.runFor(1000);
  expect(await selected(page)).toEqual(['deploy-app']);
});

test('a pasted request opens its skill when the text cannot be loaded', async () => {
  const page = await open(site.url);
  await page.context().route('**/pagefind.js', (route) => route.fulfill({ status: 503 }));
  await box(page).fill('deploy the zeppelin cluster up north');
  await box(page).press('Enter');
  await page.waitForURL(`${site.url}skills/deploy-app/`);
});

test('what the reader selected stays when a quotation arrives', async () => {
  const page = await open(site.url);
  const { promise, resolve } = Promise.withResolvers();
  await page.context().route('**/pagefind.js', (route) => promise.then(() => route.continue()));
  await box(page).fill('"start with deploy-app"');
  await expect.poll(() => titles(page, 'Skills')).toContain('deploy-app');
  expect(await selected(page)).toEqual([]);
  await box(page).press('ArrowDown');
  resolve();
  await passages(page).waitFor();
  expect(await selected(page)).toEqual(['deploy-app']);
});

test('on the results page, a quoted phrase comes before the skills', async () => {
  const page = await open(`${site.url}search/?q=${encodeURIComponent('"start with deploy-app"')}`);
  await expect
    .poll(() => page.locator('.search-page li b').allTextContents())
    .toEqual(expect.objectContaining({ 0: 'Guides › Team habits › Team habits', 1: 'deploy-app' }));
});

test('the box keeps to the filters of the page, as the results page does', async () => {
  const page = await open(`${site.url}?q=task`);
  await page.getByLabel('Tag').selectOption('topic-3');
  await expect.poll(() => status(page)).toMatch(/^With these filters: 5 skills and/);
  const inBox = await titles(page, 'Skills');
  await page.getByRole('link', { name: 'See all results' }).click();
  await expect.poll(() => page.locator('.skill-hits b').allTextContents()).toEqual(inBox);
});

test.for(['search-index.json', 'full-text/pagefind.js'])('a stalled %s offers to try again', async (path) => {
  const page = await open(site.url);
  await page.clock.install();
  const stalled = new Promise((resolve) => page.context().route(`**/${path}`, resolve, { times: 1 }));
  await box(page).fill('zeppelin');
  await stalled;
  await page.clock.fastForward(10_000);
  await page.getByRole('button', { name: 'Try again' }).click();
  await passages(page).waitFor();
});

test('a page that has only the first letters of a word is no passage', async () => {
  const page = await open(`${site.url}?q=zeppelinxqzw`);
  await page.getByText('Nothing matches “zeppelinxqzw”').waitFor();
});

test('the box says how many skills it left out, and the results page has them all, within the filters', async () => {
  const page = await open(`${site.url}?q=task`);
  await expect.poll(() => status(page)).toMatch(/^8 of \d+ skills and /);
  const total = Number(/of (\d+)/.exec(await status(page))[1]);
  await page.getByRole('link', { name: 'See all results' }).click();
  const hits = page.locator('.skill-hits a b');
  await expect.poll(() => hits.count()).toBe(total);

  await page.getByLabel('Tag').selectOption('topic-3');
  await page.waitForURL(`${site.url}search/?q=task&tag=topic-3`);
  await page.reload();
  await expect.poll(() => status(page)).toMatch(/^With these filters/);
  const kept = await hits.allTextContents();
  expect(kept.slice(0, 2)).toEqual(['task-13', 'task-27']);
  expect(await page.locator('[name=tag] :checked').textContent()).toBe(`topic-3 (${kept.length})`);
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect.poll(() => hits.count()).toBe(total);
});

test('passages honour the filters too', async () => {
  const page = await open(`${site.url}search/?q=zeppelin&tag=Web`);
  await expect.poll(() => status(page)).toBe('With these filters: No skills and 1 passage');
  await page.getByLabel('Tag').selectOption('topic-3');
  await page.getByText('With these filters: Nothing matches').waitFor();
});

test.for([
  'full-text/pagefind.js',
  'full-text/wasm.*',
  'full-text/index/*',
  'full-text/fragment/*',
  'assets/results-list-*',
])('a failure of %s is reported, and "Try again" recovers', async (path) => {
  const page = await open(site.url);
  await page.context().route(`**/${path}`, (route) => route.fulfill({ status: 503 }));
  await box(page).fill('zeppelin');
  await page.getByText('could not be loaded').waitFor();
  await page.context().unroute(`**/${path}`);
  await page.getByRole('button', { name: 'Try again' }).click();
  await passages(page).waitFor();
});

test('a slow index is said to be loading', async () => {
  const page = await open(site.url);
  const { promise, resolve } = Promise.withResolvers();
  await page.route('**/search-index.json', (route) => promise.then(() => route.continue()));
  await box(page).fill('deploy');
  await page.getByText('Loading the search index…').waitFor();
  resolve();
  await expect.poll(() => selected(page)).toEqual(['deploy-app']);
});

test.for([
  'skills/deploy-ap/',
  'skills/data/deploy-app/',
  'skills/deploy-app/references/task.md',
  'skills/deploy-app/templates/task.md',
  'skills/data/deploy-app/SKILL.md',
  'files/deploy_app/gone/',
  'old/deploy-app.html',
])('the 404 page suggests a skill from %s', async (address) => {
  const page = await open(site.url + address);
  await expect.poll(() => selected(page)).toEqual(['deploy-app']);
});
