import type { ContentCache } from '../cache/content-cache.ts';
import { openLibrary } from '../library/open-library.ts';
import type { Library } from '../model/library.ts';
import type { LibraryPath } from '../model/paths.ts';
import { watchLibrary } from './watch.ts';

export interface Follower<Reading> {
  cache: ContentCache;
  read(library: Library): Promise<Reading>;
  /** What stands in for a reading after the first that fails. */
  failed(error: unknown): Reading;
  /** The watching itself went wrong. */
  onError(error: unknown): void;
}

/** Keeps a reading of a library up to date with its folder. Changes made during one reading share the next. */
export async function followLibrary<Reading>(
  folder: string,
  { cache, read, failed, onError }: Follower<Reading>,
) {
  let changed: LibraryPath[] = [];
  let lastRead: Library | undefined;
  let latest: Promise<Reading> | undefined;

  // Watching comes first, since an update rereads only what the watcher saw.
  const stop = await watchLibrary(
    folder,
    (locations) => {
      if (changed.length === 0) latest = latest?.then(readAgain);
      changed = changed.concat(locations);
    },
    onError,
  );

  async function readAgain(previous: Reading): Promise<Reading> {
    const before = lastRead;
    lastRead = undefined;
    try {
      const library = await open.update(changed.splice(0));
      const reading = library === before ? previous : await read(library);
      lastRead = library;
      return reading;
    } catch (error) {
      return failed(error);
    }
  }

  const fail = (error: unknown): never => {
    stop();
    throw error;
  };
  const open = await openLibrary(folder, { cache }).catch(fail);
  lastRead = open.library;
  const first = await read(lastRead).catch(fail);
  latest = changed.length > 0 ? readAgain(first) : Promise.resolve(first);
  return { latest: async () => (await latest) ?? first, stop };
}
