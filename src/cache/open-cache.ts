import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { attempt, cacheHome } from './cache-home.ts';
import { ContentCache } from './content-cache.ts';
import { LibraryStore } from './library-store.ts';
import { stampOf } from './stamp.ts';

const opened = new Map<string, ContentCache>();

/** The cache of the library in a folder. It is saved when the process exits, and never throws. */
export function openCache(library: string, { enabled = true }: { enabled?: boolean } = {}): ContentCache {
  if (!enabled) return new ContentCache();
  if (opened.size === 0) process.once('exit', () => opened.forEach((cache) => cache.save()));
  const cache = opened.get(resolve(library)) ?? new ContentCache(attempt(() => openStore(library)));
  opened.set(resolve(library), cache);
  return cache;
}

function openStore(library: string): LibraryStore | undefined {
  const home = cacheHome();
  if (!home) return undefined;
  const stamp = stampOf(fileURLToPath(new URL('../..', import.meta.url)));
  return new LibraryStore(home, library, stamp);
}
