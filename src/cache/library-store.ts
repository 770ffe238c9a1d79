import { readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { sha256 } from '../model/hashes.ts';
import { attempt } from './cache-home.ts';
import type { CacheStore } from './content-cache.ts';
import { KindStore } from './kind-store.ts';

/** What one version of the code has stored for one library. A kind of result is opened when first asked for. */
export class LibraryStore implements CacheStore {
  readonly stamp: string;
  readonly folder: string;
  readonly #kinds = new Map<string, KindStore>();

  constructor(home: string, library: string, stamp: string) {
    this.stamp = stamp;
    this.folder = join(home, `${sha256(resolve(library)).slice(0, 16)}-${stamp}`);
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
    attempt(() => utimesSync(this.folder, new Date(), new Date()));
    if (wrote.includes(true)) attempt(() => sweep(dirname(this.folder), this.folder));
  }

  #open(kind: string): KindStore {
    const store = this.#kinds.get(kind) ?? new KindStore(join(this.folder, kind.replace(/\W/g, '-')));
    this.#kinds.set(kind, store);
    return store;
  }
}

const MILLISECONDS_KEPT = 14 * 24 * 60 * 60 * 1000;
const MOST_BYTES = 2 * 1024 ** 3;
/** A project's own copy and a global one may take turns on a library. */
const VERSIONS_KEPT = 2;

/** Removes other stores in `home`: unused ones, those of older code, and the least recent past the size limit. */
function sweep(home: string, current: string): void {
  const stores = readdirSync(home).flatMap((name) => {
    const path = join(home, name);
    const usedAt = path === current ? Infinity : attempt(() => statSync(path).mtimeMs);
    return usedAt === undefined ? [] : [{ path, usedAt, library: name.split('-')[0] }];
  });
  const kept: typeof stores = [];
  let bytes = 0;
  for (const store of stores.sort((left, right) => right.usedAt - left.usedAt)) {
    const size = attempt(() => sizeOf(store.path)) ?? 0;
    const isWanted =
      Date.now() - store.usedAt < MILLISECONDS_KEPT &&
      kept.filter(({ library }) => library === store.library).length < VERSIONS_KEPT &&
      bytes + size <= MOST_BYTES;
    if (isWanted || store.path === current) {
      kept.push(store);
      bytes += size;
    } else attempt(() => rmSync(store.path, { recursive: true, force: true }));
  }
}

/** Packs lie two levels down. A spare site lies deeper, and shares its bytes with the real one. */
function sizeOf(store: string): number {
  const inside = (folder: string) => readdirSync(folder).map((name) => join(folder, name));
  return inside(store)
    .flatMap(inside)
    .reduce((sum, path) => sum + (attempt(() => statSync(path).size) ?? 0), 0);
}
