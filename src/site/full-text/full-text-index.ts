import { FULL_TEXT_FOLDER } from '../addresses.ts';
import type { Content, Site } from '../site.ts';
import { fullTextPages, type FullTextPage } from './pages.ts';
import { runPagefind } from './run-pagefind.ts';
import { shardsOf } from './shards.ts';

/** Every shard is searched by the first one's code. */
const CODE = /\.js$|^wasm\./;

/** Gives `write` each of Pagefind's files, by path from the site's top. */
export async function fullTextIndex(
  site: Site,
  write: (path: string, content: Content) => void,
): Promise<void> {
  const folders: string[] = [];
  for (const skills of shardsOf(site.library.skills)) {
    const pages: FullTextPage[] = [];
    for (const skill of skills) pages.push(...(await fullTextPages(skill, site)));
    const inputs = pages.flatMap(({ url, title, description, text }) => [url, title, description, text]);
    const files = await site.cache.rememberAsync(['full text', ...inputs], () => runPagefind(pages));
    if (!files.some(({ path }) => path.endsWith('.pf_index'))) continue;
    const folder = folders.length === 0 ? '' : `${folders.length}/`;
    folders.push(folder);
    for (const { path, content } of files) {
      if (!folder || !CODE.test(path)) write(FULL_TEXT_FOLDER + folder + path, content);
    }
  }
  write(`${FULL_TEXT_FOLDER}shards.json`, JSON.stringify(folders.slice(1)));
}
