import { existsSync, mkdirSync, readdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import pMap from 'p-map';
import { writeMarker } from '../build/marker.ts';
import type { ContentCache } from '../cache/content-cache.ts';
import { SITE_MARKER } from '../files/file-source.ts';
import { ready } from '../publish/recipe.ts';
import type { Route } from '../publish/route.ts';
import { filesOf } from '../site/route-table.ts';

const FILES_AT_ONCE = 8;

/** Adds what is not a page to Astro's output. A file that the project has put there stays. */
export async function writeFiles(routes: Route[], folder: string, cache: ContentCache): Promise<void> {
  async function write(route: Route): Promise<void> {
    for (const [path, content] of filesOf(route, await (await route.plan()).value(cache))) {
      const file = join(folder, path);
      if (existsSync(file)) continue;
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
    }
  }
  // Folders are Pagefind's, which runs in a process of its own and makes one index at a time.
  const isFolder = ({ path }: Route) => path.endsWith('/');
  await Promise.all([
    pMap(routes.filter(isFolder), write, { concurrency: 1 }),
    pMap(
      routes.filter((route) => !isFolder(route)),
      write,
      { concurrency: FILES_AT_ONCE },
    ),
  ]);
}

/** A page at each of the addresses that sends the browser on to `href`. */
export function leadingTo(href: string, addresses: string[]): Route[] {
  const page = `<!doctype html><title>Skills</title><meta http-equiv="refresh" content="0; url=${href}"><meta name="robots" content="noindex"><a href="${href}">Skills</a>`;
  return addresses.map((address) => ({ path: `${address}index.html`, plan: () => ready(page) }));
}

/** Under some values of `build.format` Astro writes `x.html`, but a skill's page must be a folder to install from. */
export function movePagesIntoFolders(pages: Route[], folder: string): void {
  const paths = pages.map(({ path }) => path).filter((path) => path.endsWith('index.html'));
  // The deepest go first, since the page `guides/index/` starts out where `guides/` belongs.
  for (const path of paths.sort((left, right) => right.length - left.length)) {
    const file = join(folder, path);
    const written = `${dirname(file)}.html`;
    if (existsSync(file) || !existsSync(written)) continue;
    mkdirSync(dirname(file), { recursive: true });
    renameSync(written, file);
  }
}

/** The marker keeps the output from being read as skills, and tells `skillsite preview` its base. Gives the files. */
export function markOutput(out: string, base: string): { path: string; size: number }[] {
  const files = readdirSync(out, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(out, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .filter((path) => path !== SITE_MARKER)
    .sort();
  writeMarker(out, { base, files });
  return files.map((path) => ({ path, size: statSync(join(out, path)).size }));
}
