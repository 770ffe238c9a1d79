import { createHash } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import { timeoutCount } from '../model/timeouts.ts';

/** A fixed name for the kind of result, then everything that the result depends on. */
export type CacheKey = [kind: string, ...inputs: (string | Uint8Array)[]];

export interface CacheStore {
  readonly stamp: string;
  get(kind: string, key: string): Uint8Array | undefined;
  set(kind: string, key: string, bytes: Uint8Array): void;
  save(): void;
}

/** Results by the content that they were made from. With no store it remembers nothing. */
export class ContentCache {
  readonly #store?: CacheStore;

  constructor(store?: CacheStore) {
    this.#store = store;
  }

  /** Names the code that makes the results. It is already part of every key. Empty with no store. */
  get stamp(): string {
    return this.#store?.stamp ?? '';
  }

  remember<Result>(key: CacheKey, compute: () => Result): Result {
    if (!this.#store) return compute();
    const { bytes, keep } = lookUp(this.#store, key);
    return bytes ? (deserialize(bytes) as Result) : keep(compute());
  }

  async rememberAsync<Result>(key: CacheKey, compute: () => Promise<Result>): Promise<Result> {
    if (!this.#store) return compute();
    const { bytes, keep } = lookUp(this.#store, key);
    return bytes ? (deserialize(bytes) as Result) : keep(await compute());
  }

  /** Usually the last value that was set, but it may be an earlier one, or none. */
  get(key: CacheKey): unknown {
    const bytes = this.#store?.get(key[0], hashOf(key));
    return bytes && deserialize(bytes);
  }

  set(key: CacheKey, value: unknown): void {
    this.#store?.set(key[0], hashOf(key), serialize(value));
  }

  /** Gives other commands what is new. The cache stays usable. */
  save(): void {
    this.#store?.save();
  }
}

function lookUp(store: CacheStore, key: CacheKey) {
  const [kind, hash, timeouts] = [key[0], hashOf(key), timeoutCount()];
  function keep<Result>(result: Result): Result {
    if (timeoutCount() === timeouts) store.set(kind, hash, serialize(result));
    return result;
  }
  return { bytes: store.get(kind, hash), keep };
}

function hashOf(key: CacheKey): string {
  const hash = createHash('sha256');
  for (const input of key) hash.update(`${Buffer.byteLength(input)}:`).update(input);
  return hash.digest('base64');
}
