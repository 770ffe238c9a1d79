import { afterAll, beforeAll, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { buildSite, deadLinks, startServer } from '../support/site.ts';
import { config, skillText } from '../support/skills.ts';

const SUBJECTS = [
  'billing',
  'design',
  'hiring',
  'legal',
  'sales',
  'support',
  'travel',
  'video',
  'wiki',
  'zoo',
];
const PHONE = { viewport: { width: 320, height: 568 } };

const site = {};
beforeAll(async () => {
  const remote = Array.from({ length: 30 }, (_, at) => ({
    name: `afar-${at}`,
    category: `area ${at % 10}`,
    source: { source: 'github', repo: `example/afar-${at}` },
  }));
  const own = SUBJECTS.map((name) => ({ name: `${name}-kit`, source: `./plugins/${name}-kit` }));
  own[2].skills = './gone';
  const skills = SUBJECTS.flatMap((subject) =>
    ['setup', `${subject}-report`].map((name) => [
      `plugins/${subject}-kit/skills/${name}/SKILL.md`,
      skillText(name, {
        description: `Prepares ${'uncharacteristically '.repeat(20)}well.`,
        frontmatter: `category: Matters of ${subject} in the office`,
        intro: name === 'setup' ? `Feed the ${subject} quokka.` : '',
      }),
    ]),
  );
  const files = {
    ...config({
      preset: 'spec',
      description: 'Everything for the office, and more. '.repeat(20),
      collections: { starter: { title: 'First week', include: ['billing-report'] } },
    }),
    '.claude-plugin/marketplace.json': JSON.stringify(
      { name: 'office', owner: { name: 'Office' }, plugins: [...remote, ...own] },
      null,
      2,
    ),
    'plugins/billing-kit/.claude-plugin/plugin.json':
      '{\n  "name": "billing-kit",\n  "agents": "./gone.md"\n}\n',
    'plugins/billing-kit/README.md': '## Skills\n\nTwo.\n',
    'README.md': `# Office\n\n${'A long introduction. '.repeat(60)}`,
    ...Object.fromEntries(skills),
    'plugins/wiki-kit/skills/wiki-pr/SKILL.md': skillText('wiki-pr', {
      description: 'Opens a pull request.',
    }),
    'plugins/zoo-kit/skills/setup/notes.md':
      'To name a cub, create a pull request. The feeder runs on C# now.',
    ...Object.fromEntries(
      Array.from({ length: 16 }, (_, at) => [`guides/plan-${at}.md`, 'C, c, c: carry cats.']),
    ),
  };
  Object.assign(site, await buildSite(files, ['--allow-errors']));
  Object.assign(site, await startServer(site.library, ['preview', '--out', site.out]));
});
afterAll(() => site.stop?.());

const open = useBrowser();
const box = (page) => page.getByRole('combobox', { name: 'Search skills' });
const selected = (page) => page.locator('[role=option][aria-selected=true] b').allTextContents();

test('on a small phone, search, a few topics and the own skills begin within two screens', async () => {
  const page = await open(site.url, PHONE);
  const tops = [];
  for (const part of ['.search', '.topics', '.rows']) tops.push((await page.locator(part).boundingBox()).y);
  expect(tops).toEqual(tops.toSorted((left, right) => left - right));
  expect(tops[2]).toBeLessThan(2 * PHONE.viewport.height);
  expect(await page.locator('.topics a').count()).toBe(8);
  expect(await page.locator('select[name=topic]').isVisible()).toBe(false);

  const text = await page.locator('main').innerText();
  expect(text).not.toMatch(/afar|plugins\//);
  expect(await page.locator('.rows p').first().innerText()).toMatch(/ uncharacteristically…$/);
  await page.getByRole('link', { name: 'All 40 plugins' }).click();
  await page.getByRole('link', { name: 'afar-7' }).waitFor();
});

test('on a small phone, the placeholder and a chosen topic are in sight', async () => {
  const page = await open(`${site.url}?topic=matters-of-zoo-in-the-office`, PHONE);
  await expect.poll(() => page.locator('.rows > li').count()).toBe(2);
  const menu = page.locator('select[name=topic]');
  const { x, y, width } = await menu.boundingBox();
  expect([x > 0, x + width < 320, y > 0, y < 568]).toEqual([true, true, true, true]);
  expect(await menu.locator(':checked').innerText()).toMatch(/^Matters of zoo/);
  const isClipped = await box(page).evaluate((input) => {
    input.value = input.placeholder;
    return input.scrollWidth > input.clientWidth;
  });
  expect(isClipped).toBe(false);
});

test.for([
  ['legal kit', 'plugins/legal-kit/'],
  ['afar-7', 'plugins/afar-7/'],
  ['first week', 'collections/starter/'],
  ['Matters of zoo in the office', 'topics/matters-of-zoo-in-the-office/'],
])('%s is found by name', async ([query, address]) => {
  const page = await open(`${site.url}search/?q=${query}`);
  expect(await page.locator('.page-hits a').first().getAttribute('href')).toBe(`/${address}`);
  await page.getByText(/, \d+ pages? and /).waitFor();
  await page.goto(site.url);
  await box(page).fill(query);
  await box(page).press('Enter');
  await page.waitForURL(site.url + address);
});

test.for(['fill', 'pressSequentially'])(
  'a request that a file also has stays with its skill, after %s',
  async (enter) => {
    const page = await open(site.url);
    await box(page)[enter]('create a pull request');
    await page.getByRole('option', { name: 'notes.md' }).waitFor();
    expect(await selected(page)).toEqual(['wiki-pr']);
    await box(page).press('Enter');
    await page.waitForURL(`${site.url}skills/wiki-pr/`);
  },
);

test('c# is found in the text, among many pages that have a c', async () => {
  const page = await open(`${site.url}?q=c%23`);
  await expect.poll(() => page.locator('[role=option] mark').allTextContents()).toEqual(['C#']);
});

test('passages of skills that share a name are told apart', async () => {
  const page = await open(`${site.url}?q=zoo quokka`);
  await expect
    .poll(() => page.getByRole('group', { name: 'In the text' }).locator('b').allTextContents())
    .toEqual([expect.stringMatching(/^zoo-kit:setup/)]);
  await box(page).fill('zoo report');
  await expect.poll(() => selected(page)).toEqual(['zoo-report']);
});

test('with no repository, a plugin is installed from its zip, and findings lead somewhere', async () => {
  const page = await open(`${site.url}plugins/billing-kit/`);
  expect(await page.locator('.command code').allInnerTexts()).toEqual([
    'claude --plugin-dir ./billing-kit.zip',
  ]);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Download the plugin’s zip' }).click(),
  ]);
  expect(download.suggestedFilename()).toBe('billing-kit.zip');

  await page.getByText('The validator has').click();
  await page.getByRole('link', { name: /plugin\.json:3:/ }).click();
  await page.waitForURL(/plugin-json\/#L3$/);
  expect(site.read('health/index.html')).toContain('href="/plugins/hiring-kit/#page.findings"');
  expect(deadLinks(site.out)).toEqual([]);

  await page.goto(`${site.url}plugins/afar-7/`);
  expect(await page.locator('.command').count()).toBe(0);
  await page.getByText('Get it from its source').waitFor();
});

test('a plugin’s outline has its readme’s headings inside the readme', async () => {
  const page = await open(`${site.url}plugins/billing-kit/`);
  expect(await page.locator('.outline a.inner').allTextContents()).toEqual(['Skills']);
});

test('the install guide says how to get skillsite before it uses it', async () => {
  const text = await (await open(`${site.url}guides/installing/`)).locator('main').innerText();
  expect(text).toMatch(new RegExp(`npm install .*npx skillsite install ${site.url}skills/`, 's'));
});
