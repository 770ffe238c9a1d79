import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PATIENTLY } from '../support/browser.ts';
import { repositoryRoot, run } from '../support/command.ts';
import { makeFolder, readFiles, symlink, writeFiles } from '../support/folders.ts';
import { deadLinks, startServer } from '../support/site.ts';
import { skill } from '../support/skills.ts';

const astroFolder = join(repositoryRoot, 'node_modules/astro');
const astro = join(
  astroFolder,
  JSON.parse(readFileSync(join(astroFolder, 'package.json'), 'utf8')).bin.astro,
);

const makeProject = () =>
  makeFolder({
    ...skill('main'),
    'node_modules/astro': symlink(astroFolder),
    'node_modules/skillsite': symlink(repositoryRoot),
    'src/pages/about.astro': '<h1>About us</h1>',
    'astro.config.mjs': `import skillsite from 'skillsite';
      export default { base: '/docs', site: 'https://example.com', integrations: [skillsite()] };`,
  });

test("astro build adds the site to the project's own pages, and an error leaves the last one", async () => {
  const project = makeProject();
  const built = await run(process.execPath, [astro, 'build'], { cwd: project });
  expect(built.status, built.stdout + built.stderr).toBe(0);
  const files = readFiles(join(project, 'dist'));
  expect(String(files['about/index.html'])).toContain('About us');
  expect(String(files['skills/main/index.html'])).toContain('https://example.com/docs/skills/main/');
  expect(deadLinks(join(project, 'dist'), '/docs/')).toEqual([]);

  writeFiles(project, skill('main', { body: '' }));
  const failed = await run(process.execPath, [astro, 'build'], { cwd: project });
  expect(failed.status).toBe(1);
  expect(failed.stdout + failed.stderr).toContain('skills/main/SKILL.md');
  expect(Object.keys(readFiles(join(project, 'dist')))).toEqual(Object.keys(files));
});

test('astro dev serves both, and follows an edit', async () => {
  const project = makeProject();
  const { url, stop } = await startServer(project, ['dev'], astro);
  onTestFinished(stop);
  const read = async (path) => (await fetch(new URL(`/docs/${path}`, url))).text();
  expect(await read('about')).toContain('About us');
  writeFiles(project, skill('main', { intro: 'A zeppelin arrives.' }));
  await expect.poll(() => read('skills/main/'), PATIENTLY).toContain('A zeppelin arrives.');
  const [, script] = /src="([^"]*reload\.js[^"]*)"/.exec(await read('skills/main/'));
  expect((await fetch(new URL(script, url))).status).toBe(200);
});

test('the package exports the integration, loadLibrary and validate, and no more', async () => {
  const script = `const api = await import('skillsite');
    const library = await api.loadLibrary('.');
    console.log(JSON.stringify([Object.keys(api), library.skills[0].name, api.validate(library, { preset: 'spec' })]));`;
  const { stdout } = await run(process.execPath, ['--input-type=module', '-e', script], {
    cwd: makeProject(),
  });
  expect(JSON.parse(stdout)).toEqual([['default', 'loadLibrary', 'skillsite', 'validate'], 'main', []]);
});
