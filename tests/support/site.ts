import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'parse5';
import { expect, onTestFinished } from 'vitest';
import { commandPath, skillsite } from './command.ts';
import { makeFolder, readFiles } from './folders.ts';

/** Builds a library, given as files or as a folder, with the real command. */
export async function buildSite(files, args = [], env = {}) {
  const library = typeof files === 'string' ? files : makeFolder(files);
  const out = makeFolder({}, 'site');
  const result = await skillsite(library, ['build', '--out', out, ...args], env);
  expect(result.status, result.stdout + result.stderr).toBe(0);
  const read = (path) => readFileSync(join(out, path), 'utf8');
  return { ...result, library, out, read, page: (address) => parse(read(`${address}index.html`)) };
}

/** Starts `dev` or `preview` on a free port. */
export async function startServer(cwd, args, program = commandPath) {
  // Astro serves no pages where it sees that it runs under Vitest.
  const env = { ...process.env, VITEST: undefined, NODE_ENV: undefined, NO_COLOR: '1' };
  const child = spawn(process.execPath, [program, ...args, '--port', '0'], { cwd, env });
  const exited = once(child, 'exit');
  let output = '';
  const url = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
        const [address] = /http:\/\/(127\.0\.0\.1|localhost):\d+\S*(?=\s)/.exec(output) ?? [];
        if (address) resolve(address);
      });
    }
    exited.then(() => reject(new Error(output)));
  });
  return { url, output: () => output, stop: () => (child.kill(), exited) };
}

/** Runs `dev` on a new library until the test ends. */
export async function startDev(files, args = []) {
  const library = makeFolder(files);
  const server = await startServer(library, ['dev', ...args]);
  onTestFinished(server.stop);
  return { library, ...server };
}

export const attribute = (node, name) => node.attrs?.find((found) => found.name === name)?.value;

export const textOf = (node) =>
  node.nodeName === '#text' ? node.value : (node.childNodes ?? []).map(textOf).join('');

/** The elements under `node` that fit `tag`, `.class`, `tag.class` or `*`. */
export function findAll(node, selector) {
  const [tag, className] = selector.split('.');
  const fits = (child) =>
    child.tagName &&
    ['', '*', child.tagName].includes(tag) &&
    (!className || attribute(child, 'class')?.split(' ').includes(className));
  return (node.childNodes ?? []).flatMap((child) => [
    ...(fits(child) ? [child] : []),
    ...findAll(child, selector),
  ]);
}

export const textsOf = (node, selector) => findAll(node, selector).map((found) => textOf(found).trim());

/** `{ label: address }` for the links under the first element that fits. */
export const linksIn = (node, selector) =>
  Object.fromEntries(
    findAll(findAll(node, selector)[0], 'a').map((link) => [textOf(link), attribute(link, 'href')]),
  );

/** Every link, image, script or style of a built site that leads to no file or no anchor. */
export function deadLinks(out, base = '/') {
  const files = readFiles(out);
  const pages = new Map();
  for (const path of Object.keys(files).filter((name) => name.endsWith('.html'))) {
    const elements = findAll(parse(String(files[path])), '*');
    pages.set(path, {
      ids: new Set(elements.map((element) => attribute(element, 'id'))),
      links: elements.flatMap((element) => attribute(element, 'href') ?? attribute(element, 'src') ?? []),
    });
  }
  return [...pages].flatMap(([path, { links }]) =>
    links.flatMap((link) => {
      const url = new URL(link, `http://site${base}${path}`);
      if (url.origin !== 'http://site') return [];
      const target = decodeURIComponent(url.pathname.slice(base.length)).replace(/(?<=^|\/)$/, 'index.html');
      const hasAnchor = !url.hash || pages.get(target)?.ids.has(decodeURIComponent(url.hash.slice(1)));
      return url.pathname.startsWith(base) && target in files && hasAnchor ? [] : [`${path}: ${link}`];
    }),
  );
}
