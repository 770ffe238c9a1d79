import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { commitAll, skillsite } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { buildSite, startServer } from '../support/site.ts';
import { config, skill } from '../support/skills.ts';

const open = useBrowser();
let site, server;
beforeAll(async () => {
  const upstream = makeFolder({ ...skill('pdf'), 'skills/pdf/scripts/rün.sh': 'echo old\n' });
  commitAll(upstream);
  const secret = skill('payroll', { frontmatter: 'internal: true' });
  const library = makeFolder({ ...skill('pause', { intro: 'Wait 10 minutes.\n\nAsk payroll.' }), ...secret });
  commitAll(library);
  commitAll(writeFiles(library, skill('pause', { intro: 'Wait 30 <b>minutes.\n\nAsk us.' })));
  rmSync(join(library, 'skills/pause'), { recursive: true });
  writeFiles(library, {
    ...skill('wait', { intro: 'Wait 30 <b>minutes.\n\nAsk us.' }),
    ...config({ history: true, retired: { pause: { replacedBy: 'wait', reason: 'It also polls now.' } } }),
  });
  commitAll(library);

  await skillsite(library, ['vendor', 'add', upstream, '--name', 'up', '--license', 'MIT']);
  writeFiles(library, {
    'upstream/up/pdf/assets/logo.png': randomBytes(300_000),
    'upstream/up/pdf/scripts/rün.sh': 'echo new\n',
  });
  await skillsite(library, ['vendor', 'patch', 'pdf']);
  site = await buildSite(library);
  server = await startServer(library, ['preview', '--out', site.out]);
});
afterAll(() => server?.stop());

test('history shows the changed words, also from an old name’s address, but none that name an internal skill', async () => {
  const page = await open(`${server.url}history/pause/`);
  await page.waitForURL(/history\/wait\/$/);
  const passage = page.locator('.passages-changed li', { hasText: 'minutes' });
  expect(await passage.locator('del, ins').allTextContents()).toEqual(['10 minutes.', '30 <b>minutes.']);
  expect(await page.locator('main').textContent()).toContain('1 other passage changed.');
  expect(site.read('feed.xml') + site.read('changes/index.html')).not.toContain('payroll');
});

test('a narrow phone shows every link of a full header', async () => {
  const page = await open(server.url, { viewport: { width: 320, height: 700 } });
  const nav = page.locator('.masthead nav');
  expect(await nav.evaluate((links) => links.scrollWidth - links.clientWidth)).toBe(0);
});

test('an old name lands on a note of that name and the reason', async () => {
  const page = await open(`${server.url}skills/pause/`);
  await page.waitForURL(/skills\/wait\/$/);
  expect(await page.getByRole('note').first().textContent()).toMatch(/pause.*It also polls now/s);
});

test('a patched file says so, and leads to the patch, file by file', async () => {
  const page = await open(`${server.url}files/pdf/scripts-rün-sh/`);
  await page.getByRole('link', { name: 'See the change' }).click();
  await page.waitForURL(/skills\/pdf\/#page\.changes$/);
  const part = page.locator('.part', { has: page.locator(':target') });
  expect(await part.locator('summary code').allTextContents()).toEqual(['assets/logo.png', 'scripts/rün.sh']);
  expect(await part.locator('.removed:visible, .added:visible').allTextContents()).toEqual([
    '-echo old\n',
    '+echo new\n',
  ]);
});
