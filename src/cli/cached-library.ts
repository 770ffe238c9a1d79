import { openCache } from '../cache/open-cache.ts';
import { loadLibrary } from '../library/load-library.ts';
import type { OpenOptions } from '../library/open-library.ts';
import type { Library } from '../model/library.ts';

/** The library in a folder, through the cache that every command shares. */
export function cachedLibrary(folder = '.', options?: OpenOptions): Promise<Library> {
  return loadLibrary(folder, { ...options, cache: openCache(folder) });
}
