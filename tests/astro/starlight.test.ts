import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { readFiles, writeFiles } from '../support/folders.ts';
import { deadLinks, startServer } from '../support/site.ts';
import { manualLibrary } from './manual-library.ts';
import {
  astroBuild,
  astroDev,
  contentOf,
  copyInto,
  examplesUnder,
  inFolder,
  makeProject,
  visit,
} from './projects.ts';

const open = useBrowser();
const LOCALES = "locales: { root: { label: 'English', lang: 'en' }, fr: { label: 'Français' } }, title:";
const config = examplesUnder('Inside a Starlight site')['astro.config.mjs'].replace('title:', LOCALES);

test('the library mounts inside a Starlight site, in either order', async () => {
  const project = makeProject({
    ...inFolder('library', manualLibrary),
    'astro.config.mjs': config,
    'public/favicon.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
    'src/content/docs/index.md': '---\ntitle: Welcome\n---\nThe handbook.',
    'src/content.config.ts': `import { defineCollection } from 'astro:content';
      import { docsLoader } from '@astrojs/starlight/loaders';
      import { docsSchema } from '@astrojs/starlight/schema';
      export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };`,
  });
  copyInto(project, '@astrojs/starlight');
  async function build() {
    const { status, output } = await astroBuild(project);
    expect(status, output).toBe(0);
    expect(output).not.toMatch(/conflict|collision/i);
    return readFiles(join(project, 'dist'));
  }

  const files = await build();
  expect(String(files['index.html'])).toContain('The handbook.');
  expect(String(files['sitemap-0.xml'])).toContain('https://example.com/skills-library/skills/deploy/');
  // Starlight writes the link to its own French home with no slash.
  expect(deadLinks(join(project, 'dist'))).toEqual(['fr/index.html: /fr']);
  const preview = await startServer(project, ['preview', 'dist']);
  onTestFinished(preview.stop);
  const french = await open(`${preview.url}fr/`);
  await french.getByRole('link', { name: 'Skills' }).click();
  await french.waitForURL(`${preview.url}skills-library/`);
  const tab = await open(`${preview.url}skills-library/?q=OPS`);
  await tab
    .getByRole('option', { name: /deploy/ })
    .first()
    .waitFor();

  const swapped = config.replace(/( +starlight\(.*\n)( +skillsite\(.*\n)/, '$2$1');
  expect(swapped).not.toBe(config);
  writeFiles(project, { 'astro.config.mjs': swapped });
  const ours = (all) => Object.entries(all).filter(([path]) => path.startsWith('skills-library/'));
  expect(ours(await build())).toEqual(ours(files));

  const server = await astroDev(project);
  onTestFinished(server.stop);
  expect((await visit(server, '/')).text).toContain('The handbook.');
  const { text } = await visit(server, '/fr/skills-library/');
  expect(contentOf(text)).toBe(contentOf(files['skills-library/index.html']));
}, 400_000);
