import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, serializeOuter } from 'parse5';
import { repositoryRoot, run } from '../support/command.ts';
import { makeFolder, symlink } from '../support/folders.ts';
import { findAll, startServer } from '../support/site.ts';

const installed = (name) => join(repositoryRoot, 'node_modules', name);
const astro = join(
  installed('astro'),
  JSON.parse(readFileSync(installed('astro/package.json'), 'utf8')).bin.astro,
);

/** An Astro project that has this package and the tests' integrations installed. */
export function makeProject(files) {
  const packages = ['astro', '@astrojs/node', '@astrojs/sitemap', '@astrojs/starlight', 'skillsite'];
  const dependencies = Object.fromEntries(packages.map((name) => [name, '*']));
  return makeFolder(
    {
      'package.json': JSON.stringify({ type: 'module', dependencies }),
      // One folder up, so that each project has its own caches in its own node_modules.
      '../node_modules': symlink(installed('')),
      'node_modules/skillsite': symlink(repositoryRoot),
      ...files,
    },
    'project',
  );
}

/** Astro cannot bundle the scripts of a component that lies far outside the project. */
export const copyInto = (project, name) =>
  cpSync(installed(name), join(project, 'node_modules', name), { recursive: true });

export async function astroBuild(project) {
  const { status, stdout, stderr } = await run(process.execPath, [astro, 'build'], {
    cwd: project,
    env: { NO_COLOR: '1', VITEST: undefined },
  });
  return { status, output: stdout + stderr };
}

export const astroDev = (project) => startServer(project, ['dev'], astro);

export const astroPreview = (project, ...args) => startServer(project, ['preview', ...args], astro);

export const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, file]) => [`${folder}/${path}`, file]));

/** The code blocks that name a file, in one `##` section of docs/customising.md. */
export function examplesUnder(heading) {
  const page = readFileSync(join(repositoryRoot, 'docs/customising.md'), 'utf8');
  const section = page.split(/^## /m).find((text) => text.startsWith(`${heading}\n`));
  const blocks = section.matchAll(/^```\w+ title="(.+?)"\n(.*?)^```$/gms);
  return Object.fromEntries(Array.from(blocks, ([, path, code]) => [path, code]));
}

/** A page's body as HTML, less what only `astro dev` or a bundler decides. */
export const contentOf = (html) =>
  serializeOuter(findAll(parse(String(html)), 'body')[0]).replace(
    /<script\b.*?<\/script>| data-astro-source-\w+="[^"]*"/gs,
    '',
  );

/** Asks as a browser does when it opens an address. */
export async function visit(server, path) {
  const response = await fetch(new URL(path, server.url), { headers: { accept: 'text/html' } });
  return { status: response.status, url: response.url, text: await response.text() };
}
