import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from './attempt.ts';

const MILLISECONDS_KEPT = 14 * 24 * 60 * 60 * 1000;
const MOST_BYTES = 2 * 1024 ** 3;
/** A project's own copy and a global one may take turns on a library. */
const VERSIONS_KEPT = 2;

/** Removes other stores in `home`: unused ones, those of older code, and the least recent past the size limit. */
export function sweep(home: string, current: string): void {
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

function sizeOf(folder: string): number {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return paths.reduce((sum, path) => sum + (attempt(() => statSync(join(folder, path)).size) ?? 0), 0);
}
