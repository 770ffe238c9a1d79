// One library through the command, and through a project whose settings are as unlike the defaults as can be.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { readFiles, writeFiles } from '../support/folders.ts';
import { buildSite } from '../support/site.ts';
import { skill } from '../support/skills.ts';
import { manualLibrary } from './manual-library.ts';
import { astroBuild, astroDev, contentOf, inFolder, makeProject, visit } from './projects.ts';

const library = {
  ...manualLibrary,
  ...skill('tools', { intro: 'Read [the notes](references/说明.md).' }),
  'skills/tools/references/说明.md': '# Notes\n\n| a |\n|--:|\n| "1" -- 2 |\n\n```js\nlet a = 1;\n```',
  'skills/tools/scripts/run.sh': 'echo hello',
};
const page = (text) => `<html><body>${text}</body></html>`;
let project, fromAstro, fromCommand;

beforeAll(async () => {
  project = makeProject({
    ...inFolder('library', library),
    'astro.config.mjs': `import node from '@astrojs/node';
      import sitemap from '@astrojs/sitemap';
      import skillsite from 'skillsite';
      export default {
        site: 'https://example.com', base: '/docs', output: 'server', trailingSlash: 'never', build: { format: 'file' },
        adapter: node({ mode: 'standalone' }),
        integrations: [sitemap(), skillsite({ library: 'library', mount: '/ours/' })],
      };`,
    'src/pages/now.astro': `---\nimport Layout from 'skillsite/components/Layout.astro';\n---
      <Layout title="Now">You asked for {Astro.url.searchParams.get('q')}.</Layout>`,
  });
  const { status, output } = await astroBuild(project);
  expect(status, output).toBe(0);
  fromAstro = readFiles(join(project, 'dist/client/ours'));
  const site = await buildSite(join(project, 'library'), ['--site', 'https://example.com/docs/ours/']);
  fromCommand = readFiles(site.out);
});

test('both drivers write the same pages and the same files', () => {
  // These two belong at the top of a site, and not under a mount.
  const paths = Object.keys(fromCommand).filter(
    (path) => !['404.html', 'skillsite-build.json'].includes(path),
  );
  expect(Object.keys(fromAstro)).toEqual(paths);
  expect(paths).toEqual(expect.arrayContaining(['guides/installing/index.html', 'catalog.json']));
  for (const path of paths) {
    const shape = (bytes) => bytes.toString(path.endsWith('.html') ? 'utf8' : 'base64');
    expect(shape(fromAstro[path]), path).toBe(shape(fromCommand[path]));
  }
});

test("the adapter's server has our pages, and renders the layout on demand", async () => {
  const env = { ...process.env, ASTRO_NODE_AUTOSTART: 'disabled' };
  const child = spawn(process.execPath, ['--input-type=module', '-e', LISTEN], { cwd: project, env });
  onTestFinished(() => child.kill());
  const server = { url: `http://127.0.0.1:${String((await once(child.stdout, 'data'))[0]).trim()}` };
  expect((await visit(server, '/docs/ours/skills/deploy/')).text).toContain('OPS-123');
  expect((await visit(server, '/docs/ours/skills/deploy/.well-known/agent-skills/index.json')).status).toBe(
    200,
  );
  expect((await visit(server, '/docs/now?q=tea')).text).toMatch(/Platform skills.*You asked for tea\./s);
});

const LISTEN = `import { createServer } from 'node:http';
  const { handler } = await import('./dist/server/entry.mjs');
  const server = createServer(handler).listen(0, '127.0.0.1', () => console.log(String(server.address().port)));`;

test('astro dev agrees, starts despite a typo, and gives a catch-all route its own pages', async () => {
  writeFiles(project, {
    'library/skillsite.config.json': '{ "titel": "Ours" }',
    'src/pages/ours/[...slug].astro': `---
      export const prerender = true;
      export const getStaticPaths = () => [{ params: { slug: 'health' } }];\n---\n${page('Caught')}`,
  });
  const server = await astroDev(project);
  onTestFinished(server.stop);
  expect((await visit(server, '/docs/now?q=tea')).text).toContain('You asked for tea.');
  expect(await visit(server, '/docs/ours/catalog/')).toMatchObject({
    status: 500,
    text: expect.stringContaining('titel'),
  });

  writeFiles(project, { 'library/skillsite.config.json': library['skillsite.config.json'] });
  await expect.poll(async () => (await visit(server, '/docs/ours/catalog/')).status).toBe(200);
  expect((await visit(server, '/docs/ours/health')).text).toContain('Caught');
  const path = Object.keys(fromAstro).find((each) => each.includes('说明') && each.endsWith('.html'));
  const { text } = await visit(server, `/docs/ours/${path.replace('index.html', '')}`);
  // The catch-all route may have the home page.
  expect(contentOf(text).replaceAll('/ours/catalog/"', '/ours/"')).toBe(contentOf(fromAstro[path]));
});
