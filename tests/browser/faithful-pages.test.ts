import { unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { executable } from '../support/folders.ts';
import { buildSite, deadLinks, startServer } from '../support/site.ts';
import { skill } from '../support/skills.ts';

const LARGE = '<p>row</p>\n'.repeat(30_000);
const fence = (language, code) => `\`\`\`${language}\n${code}\n\`\`\``;
const hostileDiagram = [
  '%%{init: {"securityLevel": "loose", "themeCSS": "@import url(https://example.com/a.css);"}}%%',
  'flowchart LR',
  '  A["<img src=https://example.com/a.png onerror=alert(1)>"] --> B',
  '  click A "javascript:alert(1)"',
].join('\n');
const MARKS = ['overline', 'underline', 'cancel', 'boxed', 'sout', 'mathrm'];
const titled = (name) =>
  `---\nname: ${name}\ndescription: Use when ${name} is due.\n---\n# Rotate Keys\n\nNow.\n`;
const square = (size) => `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}"/>`;

const files = {
  ...skill('migrate', {
    body: [
      '## When to use\n\nFor a schema change.\n\nNot this skill:\n\n| Task | Ask |\n|-|-|\n| Backups | The host |',
      '## Step 1\n\nStop writes.\n\n## Back up before you go on\n\nCopy it.\n\n## Step 2: Drop the old table\n\nDrop it.',
      '<details>\n<summary>More</summary>\n\n## Owns\n\nFolded.\n\n</details>',
      '## When not to use\n\nOn a replica.',
      '## Guardrails\n\n- Never drop first.\n- The copy never fails.\n\n## Done\n\n- [ ] Dropped.\n',
    ].join('\n\n'),
  }),
  ...skill('figures', {
    body: [
      `So $${'x + '.repeat(30)}y$.`,
      '$$\nx^2\n=\n\\color{red}\\frac{a}{b}\n$$',
      fence('mermaid', 'flowchart LR\n  Plan --> Ship'),
      fence('mermaid', hostileDiagram),
      fence('mermaid', 'flowchart LR\n  [fill this in'),
    ].join('\n\n'),
  }),
  ...skill('marks', {
    body: [
      MARKS.map((mark) => `\\(\\${mark}{\\phantom{XX}}\\)`).join(' and '),
      fence('mermaid', `flowchart LR\n  ${Array.from({ length: 20 }, (_, at) => `Step${at}`).join(' --> ')}`),
      '![day](day.svg#gh-light-mode-only) ![night](night.svg#gh-dark-mode-only)',
      '<picture>\n  <source media="(prefers-color-scheme: dark)" srcset="night.svg 2x">\n  <img alt="both" src="day.svg">\n</picture>',
    ].join('\n\n'),
  }),
  'skills/marks/day.svg': square(10),
  'skills/marks/night.svg': square(20),
  ...skill('tools', {
    body: 'Run ./scripts/run.py. See [the loop](scripts/run.py#L150), [the data](data/) and `report.html`.\n\nRead [the plan](gone.md).\n',
  }),
  'skills/tools/scripts/run.py': executable(
    Array.from({ length: 300 }, (_, at) => `step_${at + 1}()`).join('\n'),
  ),
  'skills/tools/report.html': LARGE,
  ...Object.fromEntries(Array.from({ length: 25 }, (_, at) => [`skills/tools/data/${at}.txt`, 'x'])),
  'skills/rotate-keys/SKILL.md': titled('rotate-keys'),
  'skills/rotate/SKILL.md': titled('rotate'),
  'skills/unreadable/SKILL.md': '---\nname: unreadable\n---\n',
};

const open = useBrowser();
let site, server;
beforeAll(async () => {
  site = await buildSite(files, ['--preset', 'spec', '--allow-errors']);
  server = await startServer(site.library, ['preview', '--out', site.out]);
});
afterAll(() => server?.stop());

/** The red of a corner of the element, as the screen shows it. */
async function lightnessOf(page, locator) {
  const shot = (await locator.screenshot()).toString('base64');
  return page.evaluate(async (png) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
    await image.decode();
    const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
    canvas.drawImage(image, 0, 0);
    return canvas.getImageData(image.width / 2, 2, 1, 1).data[0];
  }, shot);
}

test('no link is dead', () => {
  expect(deadLinks(site.out)).toEqual([]);
});

test('steps keep their order, and what says when not to use the skill is gathered', async () => {
  const page = await open(`${server.url}skills/migrate/`);
  const part = (title) => page.locator('.part', { has: page.getByRole('heading', { name: title }) });
  expect(await part('How it works').textContent()).toMatch(/Stop writes.*Copy it.*Drop it.*Folded/s);
  expect(await part('Where it stops').textContent()).toMatch(/Not this skill.*Backups.*On a replica/s);
  expect(await page.locator('.prose details').textContent()).toMatch(/More.*Owns.*Folded/s);
  expect(await page.locator('.never').allInnerTexts()).toEqual(['Never drop first.']);
});

test('maths and diagrams need no script and no request, and one that cannot be drawn shows its source', async () => {
  const page = await open(`${server.url}skills/figures/`, { javaScriptEnabled: false });
  expect((await page.locator('math mfrac').boundingBox()).height).toBeGreaterThan(20);
  expect(await page.locator('.figure img:visible').count()).toBe(2);
  expect(await page.locator('.prose pre:visible').allTextContents()).toEqual([
    'flowchart LR\n  [fill this in',
  ]);
  await page.getByText('Diagram source').first().click();
  expect(await page.locator('.figure pre:visible').textContent()).toContain('Plan --> Ship');
});

test('a long formula in a sentence wraps on a phone', async () => {
  const page = await open(`${server.url}skills/figures/`, { viewport: { width: 360, height: 700 } });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test('a diagram follows the theme, and runs nothing', async () => {
  const page = await open(`${server.url}skills/figures/`);
  const dialogs = [];
  page.on('dialog', (dialog) => dialogs.push(dialog.message()));
  const [plain, hostile] = await page.locator('.figure img').all();
  await hostile.click();
  expect(await lightnessOf(page, plain)).toBeGreaterThan(200);
  await page.locator('.theme-switch').click();
  await expect.poll(() => lightnessOf(page, plain)).toBeLessThan(60);
  expect(dialogs).toEqual([]);
});

test('lines, strikes and boxes in maths are drawn', async () => {
  const page = await open(`${server.url}skills/marks/`);
  const isInked = [];
  for (const formula of await page.locator('.maths').all()) {
    const shot = await formula.screenshot();
    await formula.evaluate(({ style }) => (style.color = 'transparent'));
    isInked.push(!shot.equals(await formula.screenshot()));
  }
  expect(isInked).toEqual(MARKS.map((mark) => mark !== 'mathrm'));
});

test('a wide diagram stays readable, and a click gives its full size', async () => {
  const page = await open(`${server.url}skills/marks/`, { javaScriptEnabled: false });
  const image = page.locator('.figure img');
  const drawn = Number(await image.getAttribute('width'));
  expect((await image.boundingBox()).width / drawn).toBeCloseTo(0.65, 1);
  await image.click({ position: { x: 20, y: 20 } });
  expect((await image.boundingBox()).width).toBe(drawn);
  expect((await page.locator('html').boundingBox()).width).toBe(1280);
});

test('of a picture’s variants, only that for the theme shows', async () => {
  const page = await open(`${server.url}skills/marks/`);
  const widths = () =>
    page.locator('.prose img:not(.figure *):visible').evaluateAll((all) => all.map(({ width }) => width));
  await expect.poll(widths).toEqual([10, 10]);
  await page.locator('.theme-switch').click();
  await page.locator('.prose').getByAltText('night').scrollIntoViewIfNeeded();
  await expect.poll(widths).toEqual([20, 20]);
  expect(await page.locator('.prose').textContent()).not.toMatch(/<(source|picture)/);
});

test('a link opens its line of a script, and its folder however large', async () => {
  const page = await open(`${server.url}skills/tools/`);
  await page.getByRole('link', { name: 'the data' }).click();
  await page.getByRole('link', { name: '24.txt' }).waitFor();
  await page.getByRole('link', { name: 'the loop' }).click();
  await page.waitForURL(/run-py\/#L150$/);
  expect(await page.evaluate(() => document.querySelector(':target').nextSibling.textContent)).toMatch(
    /^step_150/,
  );
});

test('a file that is too large to show has a download of its own', async () => {
  const page = await open(`${server.url}files/tools/report-html/`);
  const href = await page.getByRole('link', { name: 'Download this file' }).getAttribute('href');
  const zip = unzipSync(new Uint8Array(await (await fetch(new URL(href, server.url))).arrayBuffer()));
  expect(Object.entries(zip).map(([path, bytes]) => [path, bytes.length])).toEqual([
    ['report.html', LARGE.length],
  ]);
});

test('a title is left out where it only repeats the name', () => {
  expect(site.read('skills/rotate-keys/index.html')).not.toContain('document-title');
  expect(site.read('skills/rotate/index.html')).toContain('document-title');
});

test('a page warns of a lost executable bit only where a script needs it', () => {
  expect(site.read('skills/tools/index.html')).toContain('drops the executable bit');
  expect(site.read('skills/migrate/index.html')).not.toContain('drops the executable bit');
});

test('health ranks skills, and a finding quotes its line and links to it and to its rule', async () => {
  const page = await open(`${server.url}health/`);
  const ranked = await page.locator('.disclosure:not(.rule) > summary > code').allTextContents();
  expect(ranked.slice(0, 2)).toEqual(['unreadable', 'tools']);

  const finding = page.locator('.findings li', { hasText: 'gone.md' });
  expect(await finding.locator('.finding-quote').textContent()).toBe('Read [the plan](gone.md).');
  await finding.getByRole('link', { name: 'link-broken' }).click();
  await page
    .locator('.rule[open]', { hasText: 'link-broken' })
    .getByRole('link', { name: 'tools' })
    .waitFor();
  await finding.getByRole('link', { name: /SKILL\.md:\d+/ }).click();
  await page.waitForURL(/skills\/tools\/#line/);
  expect(await page.locator(':target').textContent()).toBe('Read the plan.');
});
