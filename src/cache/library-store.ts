import { utimesSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { sha256 } from '../model/hashes.ts';
import { attempt } from './attempt.ts';
import type { CacheStore } from './content-cache.ts';
import { KindStore } from './kind-store.ts';
import { sweep } from './sweep.ts';

/** What one version of the code has stored for one library. A kind of result is opened when first asked for. */
export class LibraryStore implements CacheStore {
  readonly stamp: string;
  readonly #folder: string;
  readonly #kinds = new Map<string, KindStore>();

  constructor(home: string, library: string, stamp: string) {
    this.stamp = stamp;
    this.#folder = join(home, `${sha256(resolve(library)).slice(0, 16)}-${stamp}`);
  }

  get(kind: string, key: string): Uint8Array | undefined {
    return this.#open(kind).get(key);
  }

  set(kind: string, key: string, bytes: Uint8Array): void {
    this.#open(kind).set(key, bytes);
  }

  save(): void {
    const wrote = [...this.#kinds.values()].map((kind) => kind.close());
    this.#kinds.clear();
    // The folder's date says when it was last used.
    attempt(() => utimesSync(this.#folder, new Date(), new Date()));
    if (wrote.includes(true)) attempt(() => sweep(dirname(this.#folder), this.#folder));
  }

  #open(kind: string): KindStore {
    const store = this.#kinds.get(kind) ?? new KindStore(join(this.#folder, kind.replace(/\W/g, '-')));
    this.#kinds.set(kind, store);
    return store;
  }
}
