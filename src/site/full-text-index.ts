import { SkillsiteError } from '../model/errors.ts';
import { FULL_TEXT_FOLDER } from './addresses.ts';
import { fullTextPages, type FullTextPage } from './full-text-pages.ts';
import type { Site } from './site.ts';

/** Pagefind's ready-made interfaces, which the site does not use. */
const UNUSED = /^pagefind-.*(ui|highlight)\./;

/** Pagefind's files, by path from the site's top. It works in a process of its own. */
export async function fullTextIndex(site: Site): Promise<Map<string, Uint8Array>> {
  const pages: FullTextPage[] = [];
  for (const skill of site.library.skills) pages.push(...(await fullTextPages(skill, site)));
  const inputs = ['full text', ...pages.flatMap(({ url, content }) => [url, content])];
  const files = await site.cache.rememberAsync(inputs, () => runPagefind(pages));
  return new Map(files.map(({ path, content }) => [FULL_TEXT_FOLDER + path, content]));
}

async function runPagefind(pages: FullTextPage[]): Promise<{ path: string; content: Uint8Array }[]> {
  const pagefind = await import('pagefind');
  const { index, errors } = await pagefind.createIndex({ forceLanguage: 'en' });
  if (!index) throw failure(errors);
  try {
    // All are sent at once, so that Pagefind never waits for this thread. It takes them in order.
    const added = await Promise.all(pages.map((page) => index.addHTMLFile(page)));
    const result = await index.getFiles();
    const faults = [...added, result].flatMap((answer) => answer.errors);
    if (faults.length > 0) throw failure(faults);
    return result.files.filter(({ path }) => !UNUSED.test(path));
  } finally {
    await index.deleteIndex();
  }
}

function failure(errors: string[]): SkillsiteError {
  return new SkillsiteError(
    `Pagefind could not index the site: ${errors[0]}`,
    'Reinstall skillsite, with its optional dependencies.',
  );
}
