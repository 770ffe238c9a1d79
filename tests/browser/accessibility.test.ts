import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { EVERY_KIND_OF_PAGE } from '../site/sample-library.ts';
import { useBrowser } from '../support/browser.ts';
import { useSampleSite } from './sample-site.ts';

// Every page parses it anew, and the minified form takes half as long.
const axe = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

const site = useSampleSite();
const open = useBrowser();

const unfold = (page) =>
  page.evaluate(() => document.querySelectorAll('details').forEach((details) => (details.open = true)));

async function violations(page) {
  await page.evaluate(`${axe};undefined`);
  // Every rule still runs; axe only skips describing each element that passed.
  const found = await page.evaluate(
    async () => (await window.axe.run({ resultTypes: ['violations'] })).violations,
  );
  return found.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
}

test.for(['light', 'dark'])('axe finds nothing on any kind of page in the %s theme', async (colorScheme) => {
  const page = await open(site.url, { colorScheme });
  for (const address of EVERY_KIND_OF_PAGE) {
    expect((await page.goto(site.url + address)).status(), address).toBe(200);
    await unfold(page);
    expect.soft(await violations(page), address).toEqual([]);
  }
});

test.for(['light', 'dark'])('axe finds nothing in search results in the %s theme', async (colorScheme) => {
  for (const address of ['?q=release&group=ops', 'health/?q=task']) {
    const page = await open(site.url + address, { colorScheme });
    await page.getByRole('group', { name: 'In the text' }).waitFor();
    expect.soft(await violations(page), address).toEqual([]);
  }
});

test('at 360 px nothing scrolls sideways, or touches a title or a command', async () => {
  const page = await open(site.url, { viewport: { width: 360, height: 700 } });
  const license = `licenses/${readdirSync(`${site.out}/licenses`)[0]}/`;
  for (const address of [...EVERY_KIND_OF_PAGE, license, '?q=unbreakable', 'health/?q=unbreakable']) {
    await page.goto(site.url + address, { waitUntil: address.includes('?') ? 'networkidle' : 'load' });
    await unfold(page);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), address).toBe(360);
    const touching = await page
      .locator('.page > :is(h1, p) + *, .install > .command + *')
      .evaluateAll((all) =>
        all
          .filter(
            (each) =>
              each.getBoundingClientRect().top === each.previousElementSibling.getBoundingClientRect().bottom,
          )
          .map((each) => each.outerHTML),
      );
    expect.soft(touching, address).toEqual([]);
  }
});
