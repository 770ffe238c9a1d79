import { beforeAll, afterAll, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { skillsite } from '../support/command.ts';
import { makeFolder, readFiles } from '../support/folders.ts';
import { buildSite, deadLinks, startDev, startServer } from '../support/site.ts';
import { config, skill } from '../support/skills.ts';

const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>';
const TOUR = `import Counter from './Counter.astro';

# Tour

{/* hiddenremark */}

![beside](./dot.png) ![drawn](./dot.svg) ![elsewhere](../plugins/kit/docs/shot.png)

<Counter />

<p id="warm" style={{ color: 'rgb(200, 0, 0)' }}>Warm</p>

> [!WARNING]
> Mind the gap.

\`\`\`js
const a = 1 < 2;
\`\`\`
`;
const files = {
  ...config({}),
  ...skill('deploy'),
  'guides/tour.mdx': TOUR,
  'guides/dot.png': PNG,
  'guides/dot.svg': SVG,
  'guides/Counter.astro': `<button id="count">componentword</button>
    <script>document.querySelector('#count').onclick = ({ target }) => (target.textContent += ' bundled');</script>
    <script is:inline>document.querySelector('#count').title = 'inline';</script>`,
  'plugins/kit/.claude-plugin/plugin.json': '{ "name": "kit" }',
  'plugins/kit/README.md': '# Kit\n\n![shot](docs/shot.png) ![mark](docs/mark.svg) See [the notes](docs/).',
  'plugins/kit/docs/shot.png': PNG,
  'plugins/kit/docs/mark.svg': SVG,
};

const open = useBrowser();
let site, server;
beforeAll(async () => {
  site = await buildSite(files, ['--mdx', '--base', '/team/']);
  server = await startServer(site.library, ['preview', '--out', site.out]);
});
afterAll(() => server?.stop());

async function widthsOfPictures(page) {
  await page.locator('.prose img').first().scrollIntoViewIfNeeded();
  return page.locator('.prose img').evaluateAll((all) => all.map(({ naturalWidth }) => naturalWidth));
}

test('an MDX guide has its pictures, scripts, styles, alerts and highlighting', async () => {
  const page = await open(`${server.url}guides/tour/`);
  await expect.poll(() => widthsOfPictures(page)).toEqual([1, 4, 1]);
  await page.locator('#count[title=inline]').click();
  expect(await page.locator('#count').textContent()).toBe('componentword bundled');
  expect(await page.locator('#warm').evaluate((node) => getComputedStyle(node).color)).toBe('rgb(200, 0, 0)');
  expect(await page.locator('.callout.warning p').allTextContents()).toEqual(['warning', 'Mind the gap.']);
  expect(await page.locator('pre .hljs-keyword').textContent()).toBe('const');
  expect(await page.locator('.prose pre').textContent()).toContain('1 < 2');
  expect(deadLinks(site.out, '/team/')).toEqual([]);
});

test('search has what the page shows, and not its source', async () => {
  const page = await open(`${server.url}search/?q=componentword`);
  const hit = page.locator('main a[href*="guides/tour/"]').first();
  await hit.waitFor();
  expect(await page.locator('main').textContent()).not.toMatch(/hiddenremark|import Counter/);
});

test('a plugin’s readme has its pictures, and links to its folders', async () => {
  const page = await open(`${server.url}plugins/kit/`);
  await expect.poll(() => widthsOfPictures(page)).toEqual([1, 4]);
  await page.getByRole('link', { name: 'the notes' }).click();
  expect(await page.locator(':target').textContent()).toContain('docs/');
});

test('in dev, a broken guide fails only its own page', async () => {
  const guides = { 'guides/good.mdx': '# Good\n\n{1 + 1} ways', 'guides/bad.mdx': '# Bad\n\n<Open' };
  const { url } = await startDev({ ...config({}), ...skill('deploy'), ...guides }, ['--mdx']);
  const page = await open(`${url}guides/good/`);
  expect(await page.locator('.prose').textContent()).toContain('2 ways');
  await page.goto(`${url}guides/bad/`);
  expect(await page.locator('body').textContent()).toContain('guides/bad.mdx did not compile');
});

test('the workflow that init writes builds MDX guides', async () => {
  const library = makeFolder({ ...skill('deploy'), 'guides/tour.mdx': '# Tour' });
  await skillsite(library, ['init']);
  expect(String(readFiles(library)['.github/workflows/skills-pages.yml'])).toMatch(
    /skillsite build .* --mdx/,
  );
});
