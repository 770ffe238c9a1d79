import { segmentWords, type TextPart } from '../../../search/words.ts';
import { base, fetchOk, lazily } from '../page.ts';

const MOST_PAGES = 6;
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\uff00-\uffef]`;
const ADDED_SPACE = new RegExp(`(?<=${UNSPACED}(?:</mark>)?) (?=(?:<mark>)?${UNSPACED})`, 'gu');

/** Takes out the spaces that were put between words for the index. */
const joinWords = (text: string) => text.replace(ADDED_SPACE, '');

interface Passage {
  url: string;
  title: string;
  /** Escaped text, with `<mark>` around the matches. */
  excerpt: string;
  locations: number[];
}

interface PagefindOptions {
  baseUrl: string;
  excerptLength: number;
}

/** The part of Pagefind's browser module that is used here. */
interface Pagefind {
  options(options: PagefindOptions & { basePath: string }): Promise<void>;
  mergeIndex(basePath: string, options: PagefindOptions): Promise<void>;
  search(query: string): Promise<{
    results: { data(): Promise<Passage & { meta: { title: string }; sub_results: Passage[] }> }[];
  }>;
}

const pagefind = lazily(async () => {
  const basePath = `${base}pagefind/`;
  const [loaded, shards] = await Promise.all([
    import(`${basePath}pagefind.js`) as Promise<Pagefind>,
    fetchOk(`${basePath}shards.json`).then((response) => response.json() as Promise<string[]>),
  ]);
  const options = { baseUrl: base, excerptLength: 22 };
  await loaded.options({ ...options, basePath });
  await Promise.all(shards.map((folder) => loaded.mergeIndex(basePath + folder, options)));
  return loaded;
});

/** For each of the best pages, the section with the most matches. */
export async function findInFullText(
  query: string,
): Promise<{ href: string; title: string; excerpt: TextPart[] }[]> {
  const { results } = await (await pagefind()).search(segmentWords(query));
  const pages = await Promise.all(results.slice(0, MOST_PAGES).map((result) => result.data()));
  return pages.map((page) => {
    const [best] = page.sub_results.toSorted((left, right) => right.locations.length - left.locations.length);
    const { url, excerpt } = best ?? page;
    const section = best && url.includes('#') ? ` › ${joinWords(best.title)}` : '';
    return { href: url, title: page.meta.title + section, excerpt: partsOf(excerpt) };
  });
}

/** Only text is taken from the excerpt, so whatever else it held could do nothing. */
function partsOf(excerpt: string): TextPart[] {
  const { body } = new DOMParser().parseFromString(joinWords(excerpt), 'text/html');
  return Array.from(body.childNodes, (node) => ({
    text: node.textContent ?? '',
    matched: node.nodeName === 'MARK',
  }));
}
