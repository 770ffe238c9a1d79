import type { ContentCache } from '../cache/content-cache.ts';
import { openLibrary, type OpenLibrary } from '../library/open-library.ts';
import type { Library } from '../model/library.ts';
import type { LibraryPath } from '../model/paths.ts';
import { watchLibrary } from './watch.ts';

export interface Follower<Reading> {
  cache: ContentCache;
  read(library: Library): Promise<Reading>;
  /** What stands in for a reading that fails. */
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
  let open: OpenLibrary | undefined;
  let lastRead: Library | undefined;

  async function readAgain(previous?: Reading): Promise<Reading> {
    const before = lastRead;
    const locations = changed.splice(0);
    lastRead = undefined;
    try {
      const library = open
        ? await open.update(locations)
        : (open = await openLibrary(folder, { cache, allowEmpty: true })).library;
      const reading = previous && library === before ? previous : await read(library);
      lastRead = library;
      return reading;
    } catch (error) {
      return failed(error);
    }
  }

  // Watching comes first, since an update rereads only what the watcher saw.
  const watching = watchLibrary(
    folder,
    (locations) => {
      if (changed.length === 0) latest = latest.then(readAgain);
      changed = changed.concat(locations);
    },
    onError,
  );
  let latest: Promise<Reading> = watching.then(() => readAgain());
  await latest;

  /** For a change that lies outside the library. */
  function refresh(): void {
    latest = latest.then(() => readAgain());
  }

  return { latest: () => latest, refresh, stop: await watching };
}
