// The examples under "From the config" in docs/customising.md.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { manualLibrary } from '../astro/manual-library.ts';
import { useBrowser } from '../support/browser.ts';
import { repositoryRoot, skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { attribute, buildSite, findAll, linksIn, startServer, textsOf } from '../support/site.ts';
import { skill } from '../support/skills.ts';

const open = useBrowser();
const withConfig = (config) => ({ ...skill('main'), 'skillsite.config.json': JSON.stringify(config) });
let site, server;
beforeAll(async () => {
  site = await buildSite(manualLibrary, ['--base', '/docs/']);
  server = await startServer(site.library, ['preview', '--out', site.out]);
});
afterAll(() => server?.stop());

test('the stylesheet applies, and each theme shows its own logo', async () => {
  const page = await open(server.url, { colorScheme: 'dark' });
  const look = () =>
    page.evaluate(() => [
      getComputedStyle(document.body).backgroundColor,
      ...[...document.querySelectorAll('.brand img')]
        .filter((image) => image.checkVisibility())
        .map((image) => /fill="(\w+)"/.exec(atob(image.src.split(',')[1]))[1]),
    ]);
  expect(await look()).toEqual(['rgb(20, 17, 12)', 'white']);
  await page.getByRole('button', { name: 'Dark theme' }).click();
  expect(await look()).toEqual(['rgb(255, 250, 240)', 'black']);
});

test('every variable that the manual lists exists', async () => {
  const manual = readFileSync(join(repositoryRoot, 'docs/customising.md'), 'utf8');
  const names = /\| Variable .*?\n\n/s.exec(manual)[0].match(/--[a-z][\w-]+/g);
  const page = await open(server.url);
  const unset = (all) => all.filter((name) => !getComputedStyle(document.body).getPropertyValue(name));
  expect(await page.evaluate(unset, [...names, '--unknown'])).toEqual(['--unknown']);
});

test("the header has the links, and the index guide takes the README's place", () => {
  const home = site.page('');
  expect(linksIn(home, 'header')).toMatchObject({
    Onboarding: '/docs/guides/onboarding/',
    Chat: 'https://example.com/chat',
  });
  expect(textsOf(home, '.introduction')).toEqual([expect.stringMatching(/^Start hereNew here\?/)]);
});

test('the default logo is drawn in black on a pale accent', async () => {
  const [image] = findAll((await buildSite(withConfig({ accent: '#ffe066' }))).page(''), 'img');
  expect(atob(attribute(image, 'src').split(',')[1])).toContain("stroke='#000'");
});

test.for([
  [{ customCss: ['gone.css'] }, '"gone.css" is not a .css file'],
  [{ customCss: ['../outside.css'] }, 'a path inside the library'],
  [{ logoDark: 'gone.png' }, 'Set "logoDark"'],
  [{ nav: [{ label: 'Run', href: 'javascript:alert(1)' }] }, 'expected a path such as'],
])('%j is refused', async ([config, message]) => {
  const { status, stderr } = await skillsite(makeFolder(withConfig(config)), ['build']);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
