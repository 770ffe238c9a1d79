import { hashOfKey, type CacheKey, type ContentCache } from './content-cache.ts';

/** A library at the limit has fewer. Past it, the results that have gone longest unused are let go. */
const MOST_RESULTS = 200_000;

/** The small results of an open library, by the content that they were made from. They are held in memory. */
export class Results {
  readonly #cache: ContentCache;
  #older = new Map<string, unknown>();
  recent = new Map<string, unknown>();

  constructor(cache: ContentCache) {
    this.#cache = cache;
  }

  readonly remember = <Result>(key: CacheKey, compute: () => Result): Result => {
    const hash = hashOfKey(key);
    if (this.recent.has(hash)) return this.recent.get(hash) as Result;
    const result = this.#older.has(hash)
      ? (this.#older.get(hash) as Result)
      : this.#cache.remember(key, compute);
    this.add([[hash, result]]);
    return result;
  };

  add(results: Iterable<[hash: string, result: unknown]>): void {
    if (this.recent.size > MOST_RESULTS) [this.#older, this.recent] = [this.recent, new Map()];
    for (const [hash, result] of results) this.recent.set(hash, result);
  }
}
