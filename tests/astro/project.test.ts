// The project of docs/customising.md, built once and served once.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'parse5';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { readFiles, writeFiles } from '../support/folders.ts';
import { deadLinks, linksIn, startServer } from '../support/site.ts';
import { skill } from '../support/skills.ts';
import { manualLibrary } from './manual-library.ts';
import {
  astroBuild,
  astroDev,
  astroPreview,
  contentOf,
  examplesUnder,
  inFolder,
  makeProject,
  visit,
} from './projects.ts';

const open = useBrowser();
const config = manualLibrary['skillsite.config.json'];
let project, built, files;

beforeAll(async () => {
  project = makeProject({
    ...examplesUnder('In an Astro project'),
    ...inFolder('library', manualLibrary),
    'library/skillsite.config.json': JSON.stringify({ ...JSON.parse(config), base: '/elsewhere/' }),
    'library/postcss.config.cjs': 'throw new Error("The library was run.");',
    'src/pages/health.astro': '<h1>All systems are up</h1>',
    'src/pages/llms.txt.ts': 'export const GET = () => new Response("Our own list");',
    'dist/old.html': 'From an earlier astro build.',
  });
  built = await astroBuild(project);
  expect(built.status, built.output).toBe(0);
  files = readFiles(join(project, 'dist'));
}, 240_000);

const page = (address) => parse(String(files[`${address}index.html`]));

/** The override's style and script work, and the library's script stays text. */
async function expectOverrideToWork(url) {
  const tab = await open(new URL('/skills/deploy/', url).href);
  const button = tab.getByRole('button', { name: 'Recommend deploy' });
  await expect.poll(() => button.evaluate((node) => getComputedStyle(node).color)).toBe('rgb(26, 107, 57)');
  await button.click();
  await tab.getByRole('button', { name: 'Thank you' }).waitFor();
  expect(await tab.title()).toBe('deploy · Platform skills');
}

describe('astro build', () => {
  test("the project's pages win, and links lead to the catalog's own address", () => {
    expect(linksIn(page(''), 'main')).toEqual({ deploy: '/skills/deploy/', review: '/skills/review/' });
    expect(String(files['health/index.html'])).toContain('All systems are up');
    expect(String(files['llms.txt'])).toBe('Our own list');
    for (const address of ['', 'skills/deploy/'])
      expect(linksIn(page(address), 'header').Skills).toBe('/catalog/');
    expect(linksIn(page('catalog/'), '.rows')).toMatchObject({ deploy: '/skills/deploy/' });
    expect(linksIn(page('catalog/'), '.introduction')).toMatchObject({ Onboarding: '/guides/onboarding/' });
    expect(deadLinks(join(project, 'dist'))).toEqual([]);
  });

  test.each([
    ['guides/onboarding/', 'Onboarding'],
    ['guides/installing/', 'Guides'],
    ['skills/deploy/', 'Skills'],
  ])('the header of %s marks only %s', (address, label) => {
    const [header] = String(files[`${address}index.html`]).match(/<header.*?<\/header>/s);
    expect(Array.from(header.matchAll(/aria-current="true">\s*(\w+)/g), ([, text]) => text)).toEqual([label]);
  });

  test('Astro counts our pages, and a later integration lists them', () => {
    const count = Object.keys(files).filter((path) => path.endsWith('.html')).length;
    expect(built.output).toContain(`${count} page(s) built`);
    expect(built.output).not.toMatch(/WARN\] \[(?!skillsite)/);
    expect(String(files['sitemap-0.xml'])).toContain('<loc>https://example.com/skills/deploy/</loc>');
    expect(Object.keys(files)).toEqual(expect.arrayContaining(['404.html', 'downloads/deploy.zip']));
    expect(Object.keys(files).filter((path) => /old\.html|secret-one/.test(path))).toEqual([]);
  });

  test('the plugin and the Head override shape the page, and its text is as written', () => {
    const html = String(files['skills/deploy/index.html']);
    expect(html).toContain('<a href="https://example.com/OPS-123"');
    expect(html).toContain('and import.meta.env.SITE.');
    expect(html).toMatch(/script-src [^;]*https:\/\/analytics\.example\.com.*name="theme-color"/s);
    expect(html).not.toContain('unsafe-inline');
  });

  test("skillsite preview serves it, and the policy allows the project's script and style", async ({
    onTestFinished,
  }) => {
    const server = await startServer(project, ['preview', 'dist']);
    onTestFinished(server.stop);
    await expectOverrideToWork(server.url);
  });

  test("astro preview says what to use when it will refuse the library's addresses", async ({
    onTestFinished,
  }) => {
    const text = readFileSync(join(project, 'astro.config.mjs'), 'utf8');
    writeFiles(project, { 'never.config.mjs': text.replace('site:', "trailingSlash: 'never', site:") });
    const server = await astroPreview(project, '--config', 'never.config.mjs');
    onTestFinished(server.stop);
    expect((await visit(server, '/skills/deploy/')).status).toBe(404);
    expect(server.output()).toContain('npx skillsite preview "dist"');
  });

  test('an error in the library is explained, and leaves the last site', async ({ onTestFinished }) => {
    const file = 'library/skills/review/SKILL.md';
    const before = readFileSync(join(project, file));
    onTestFinished(() => writeFiles(project, { [file]: before }));
    writeFiles(join(project, 'library'), skill('review', { frontmatter: 'name: [' }));
    const { status, output } = await astroBuild(project);
    expect([status, output]).toEqual([
      1,
      expect.stringMatching(/skills\/review\/SKILL\.md.*set allowErrors/s),
    ]);
    expect(output).not.toMatch(/unhandled|\n\s+at /i);
    expect(readFiles(join(project, 'dist'))).toEqual(files);
  });
});

describe('astro dev', () => {
  let server;
  beforeAll(async () => (server = await astroDev(project)) && undefined, 120_000);
  afterAll(() => server?.stop());
  const shows = (path) => expect.poll(async () => (await visit(server, path)).text);

  test('every address gives what the build wrote', async () => {
    const own = /^(sitemap-|_astro\/|skillsite-build\.json|pagefind\/.)/;
    for (const [path, bytes] of Object.entries(files).filter(([path]) => !own.test(path))) {
      const url = path === '404.html' ? '/no/such/page/' : `/${path.replace(/index\.html$/, '')}`;
      const { status, text } = await visit(server, url);
      const shape = path.endsWith('.html')
        ? contentOf
        : (content) => new TextDecoder().decode(Buffer.from(content));
      expect([status, shape(text)], path).toEqual([path === '404.html' ? 404 : 200, shape(bytes)]);
    }
    expect((await fetch(new URL('/full-text/pagefind.js', server.url))).status).toBe(200);
  }, 120_000);

  test("the policy allows the project's script and style", () => expectOverrideToWork(server.url));

  test("the catalog takes the root once the project's home page is gone", async () => {
    const home = 'src/pages/index.astro';
    const text = readFileSync(join(project, home));
    rmSync(join(project, home));
    await shows('/').toContain('<a href="/" aria-current="true"');
    writeFiles(project, { [home]: text });
    await shows('/').toContain('Welcome');
  });

  test('an edit reloads an open page, and a new skill reaches the routes and the loader', async () => {
    const tab = await open(new URL('/skills/review/', server.url).href);
    writeFiles(join(project, 'library'), {
      ...skill('review', { intro: 'A zeppelin arrives.' }),
      ...skill('third'),
    });
    await tab.getByText('A zeppelin arrives.').waitFor();
    await shows('/skills/third/').toContain('Recommend third');
    await shows('/').toContain('href="/skills/third/"');
  });

  test("a typo in the library's config spares the project's pages", async () => {
    writeFiles(project, { 'library/skillsite.config.json': '{ "titel": "Ours" }' });
    await shows('/skills/deploy/').toContain('titel');
    expect(await visit(server, '/')).toMatchObject({ status: 200, text: expect.stringContaining('Welcome') });
    writeFiles(project, { 'library/skillsite.config.json': config });
    await shows('/skills/deploy/').toContain('Recommend deploy');
  });
});
