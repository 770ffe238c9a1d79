import { unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { PATIENTLY, useBrowser } from '../support/browser.ts';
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
      '$$\nx^2\n=\n\\color{red}\\frac{a}{b}\n$$',
      fence('mermaid', 'flowchart LR\n  Plan --> Ship'),
      fence('mermaid', hostileDiagram),
      fence('mermaid', 'flowchart LR\n  [fill this in'),
    ].join('\n\n'),
  }),
  ...skill('tools', {
    body: 'Run ./scripts/run.py. See [the loop](scripts/run.py#L150), [the data](data/) and `report.html`.\n\nRead [the plan](gone.md).\n',
  }),
  'skills/tools/scripts/run.py': executable(
    Array.from({ length: 300 }, (_, at) => `step_${at + 1}()`).join('\n'),
  ),
  'skills/tools/report.html': LARGE,
  ...Object.fromEntries(Array.from({ length: 25 }, (_, at) => [`skills/tools/data/${at}.txt`, 'x'])),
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

test('a diagram follows the theme, and runs nothing', async () => {
  const page = await open(`${server.url}skills/figures/`);
  const dialogs = [];
  page.on('dialog', (dialog) => dialogs.push(dialog.message()));
  const [plain, hostile] = await page.locator('.figure img').all();
  await hostile.click();
  expect(await lightnessOf(page, plain)).toBeGreaterThan(200);
  await page.locator('.theme-switch').click();
  await expect.poll(() => lightnessOf(page, plain), PATIENTLY).toBeLessThan(60);
  expect(dialogs).toEqual([]);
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
