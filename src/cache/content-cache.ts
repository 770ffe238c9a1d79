import { deserialize, serialize } from 'node:v8';
import { sha256 } from '../model/hashes.ts';
import { timeoutCount } from '../model/timeouts.ts';

/** A fixed name for the kind of result, then everything that the result depends on. */
export type CacheKey = [kind: string, ...inputs: (string | Uint8Array)[]];

export interface CacheStore {
  readonly stamp: string;
  /** Where it lies, if it outlives the run. */
  readonly folder?: string;
  get(kind: string, key: string): Uint8Array | undefined;
  set(kind: string, key: string, bytes: Uint8Array): void;
  save(): void;
}

export type CacheEntry = [kind: string, key: string, bytes: Uint8Array];

/** Lasts for one run, or carries another thread's results to the real store. */
export class MemoryStore implements CacheStore {
  readonly stamp = '';
  readonly entries = new Map<string, CacheEntry>();
  get = (_kind: string, key: string) => this.entries.get(key)?.[2];
  set = (...entry: CacheEntry) => void this.entries.set(entry[1], entry);
  save = () => undefined;
}

/** Results by the content that they were made from. With no store it remembers nothing. */
export class ContentCache {
  readonly store?: CacheStore;

  constructor(store?: CacheStore) {
    this.store = store;
  }

  /** Names the code that makes the results. It is already part of every key. Empty unless they outlive the run. */
  get stamp(): string {
    return this.store?.stamp ?? '';
  }

  /** `compute` may give a promise. A result that the clock cut short is not kept. */
  remember<Result>(key: CacheKey, compute: () => Result): Result {
    const known = this.get(key) as { value: unknown; isPromised: boolean } | undefined;
    if (known) return (known.isPromised ? Promise.resolve(known.value) : known.value) as Result;
    const timeouts = timeoutCount();
    const keep = <Value>(value: Value, isPromised: boolean) => {
      if (timeoutCount() === timeouts) this.set(key, { value, isPromised });
      return value;
    };
    const result = compute();
    return result instanceof Promise
      ? (result.then((value) => keep(value, true)) as Result)
      : keep(result, false);
  }

  /** Usually the last value that was set, but it may be an earlier one, or none. */
  get(key: CacheKey): unknown {
    const bytes = this.store?.get(key[0], hashOfKey(key));
    return bytes && deserialize(bytes);
  }

  set(key: CacheKey, value: unknown): void {
    this.store?.set(key[0], hashOfKey(key), serialize(value));
  }

  /** Gives other commands what is new. The cache stays usable. */
  save(): void {
    this.store?.save();
  }
}

export const hashOfKey = (key: CacheKey) =>
  sha256(JSON.stringify(key.map((input) => (typeof input === 'string' ? input : [sha256(input)]))));
