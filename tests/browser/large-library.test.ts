import { expect, onTestFinished, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { buildSite, startServer } from '../support/site.ts';
import { skill } from '../support/skills.ts';

const open = useBrowser();
const BIRDS = ['albatross', 'bittern', 'cormorant', 'dunlin', 'egret', 'fulmar', 'gannet', 'heron'];

test('a library large enough for several full-text indexes is searched as one', async () => {
  const notes = (bird) =>
    `${'Plain filler words stand here.\n\n'.repeat(7000)}## Sightings\n\nOne ${bird}.\n`;
  const files = BIRDS.map((bird, at) => ({
    ...skill(`task-${at}`),
    [`skills/task-${at}/notes.md`]: notes(bird),
  }));
  const site = await buildSite(Object.assign({}, ...files), ['--base', '/org/repo/']);
  expect(JSON.parse(site.read('full-text/shards.json'))).not.toEqual([]);
  const server = await startServer(site.library, ['preview', '--out', site.out]);
  onTestFinished(server.stop);

  const page = await open(server.url);
  for (const [at, bird] of BIRDS.entries()) {
    await page.getByRole('combobox', { name: 'Search skills' }).fill(bird);
    const hit = page.getByRole('group', { name: 'In the text' }).getByRole('option', { name: bird });
    expect(await hit.getAttribute('href')).toBe(`/org/repo/files/task-${at}/notes-md/#sightings`);
  }
});
