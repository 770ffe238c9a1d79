// Runs Pagefind, and reads the pages that it offers, away from the thread that the reader types on.
import { LINE_MARK, passageIn, wordsToLookUp } from '../../../search/passages.ts';
import { segmentWords, type TextPart } from '../../../search/words.ts';
import { answerRequests, fetchJson, reportFailure } from '../requests.ts';

export interface FullTextRequest {
  base: string;
  query: string;
  limit: number;
  /** The slugs of the only skills to look in. */
  skills?: string[];
}

export interface FullTextHit {
  href: string;
  title: string;
  /** The slug of the skill that it is in, whose name starts the title. */
  skill?: string;
  excerpt: TextPart[];
  isExact: boolean;
}

/** The best passage of each of the best pages. */
export interface FullTextAnswer {
  hits: FullTextHit[];
  hasMore: boolean;
}

/** Pages are fetched this many at a time. */
const BATCH = 7;
/** Pagefind puts true matches first, so after this many pages without one there are no more. */
const MOST_MISSES = 14;

interface IndexedPage {
  url: string;
  content: string;
  meta: { title: string };
  filters: { skill?: string[] };
  /** `location` counts the words before each heading. */
  anchors: { id: string; text: string; location: number }[];
}

/** The part of Pagefind's browser module that is used here. */
interface Pagefind {
  options(options: { baseUrl: string; basePath: string }): Promise<void>;
  mergeIndex(basePath: string, options: { baseUrl: string }): Promise<void>;
  search(
    query: string,
    options: { filters: object },
  ): Promise<{ results: { id: string; words: number[]; data(): Promise<IndexedPage> }[] }>;
}

// Pagefind answers "no results" when a part of its index fails to load, so each failure is reported from here.
const plainFetch = fetch;
globalThis.fetch = async (...request) => {
  const response = await plainFetch(...request).catch(() => undefined);
  if (response?.ok) return response;
  reportFailure();
  // The page now ends this worker. An error thrown into Pagefind would only be logged as uncaught.
  return new Promise<Response>(() => undefined);
};

let loading: Promise<Pagefind> | undefined;

async function loadPagefind(baseUrl: string): Promise<Pagefind> {
  const basePath = `${baseUrl}full-text/`;
  const [pagefind, shards] = await Promise.all([
    import(`${basePath}pagefind.js`) as Promise<Pagefind>,
    fetchJson<string[]>(`${basePath}shards.json`),
  ]);
  await pagefind.options({ baseUrl, basePath });
  await Promise.all(shards.map((folder) => pagefind.mergeIndex(basePath + folder, { baseUrl })));
  return pagefind;
}

/** Pages that have the whole phrase come first, then those that have all of its words. */
async function answer({ base, query, limit, skills }: FullTextRequest): Promise<FullTextAnswer> {
  const pagefind = await (loading ??= loadPagefind(base));
  const filters = skills ? { skill: { any: skills } } : {};
  const seen = new Set<string>();
  const hits: FullTextHit[] = [];

  for (const asked of wordsToLookUp(query)) {
    if (hits.length > limit) break;
    const { results } = await pagefind.search(asked, { filters });
    // A result with no words matched only by its title.
    const unread = results.filter((result) => result.words.length > 0 && !seen.has(result.id));
    for (let misses = 0; unread.length > 0 && hits.length <= limit && misses < MOST_MISSES;) {
      const batch = unread.splice(0, BATCH);
      for (const result of batch) seen.add(result.id);
      for (const page of await Promise.all(batch.map((result) => result.data()))) {
        const hit = hitIn(page, segmentWords(query));
        if (hit) hits.push({ ...hit, skill: page.filters.skill?.[0] });
        misses = hit ? 0 : misses + 1;
      }
    }
  }
  hits.sort((left, right) => Number(right.isExact) - Number(left.isExact));
  return { hits: hits.slice(0, limit), hasMore: hits.length > limit };
}

function hitIn({ url, content, meta, anchors }: IndexedPage, query: string): FullTextHit | undefined {
  const passage = passageIn(content, query);
  if (!passage) return undefined;
  const { start, excerpt, isExact } = passage;
  const before = content.slice(0, start);
  if (content.includes(LINE_MARK)) {
    const line = before.split(LINE_MARK).length;
    return { href: `${url}#L${line}`, title: `${meta.title} › line ${line}`, excerpt, isExact };
  }
  const wordCount = before.split(/\s+/).length - 1;
  const heading = anchors.findLast(({ location, text }) => text && location <= wordCount);
  if (!heading) return { href: url, title: meta.title, excerpt, isExact };
  const title = `${meta.title} › ${joinWords(heading.text)}`;
  return { href: `${url}#${encodeURIComponent(heading.id)}`, title, excerpt, isExact };
}

const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\uff00-\uffef]`;
const ADDED_SPACE = new RegExp(`(?<=${UNSPACED}) (?=${UNSPACED})`, 'gu');

/** Takes out the spaces that were put between words for the index. */
const joinWords = (text: string) => text.replace(ADDED_SPACE, '');

answerRequests(answer);
