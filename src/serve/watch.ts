import { watch } from 'node:fs';
import { sep } from 'node:path';
import { realFolder } from '../files/folder-source.ts';
import type { LibraryPath } from '../model/paths.ts';
import { isNeverRead, watchEachFolder, type FolderWatch } from './watch-folders.ts';

/** An editor's save, or a checkout, is several events in a row. */
const SETTLE_MILLISECONDS = 25;

/** macOS fails past a few thousand watchers, and Windows cannot rename a folder whose subfolders are watched. */
const HAS_RECURSIVE_WATCH = process.platform === 'darwin' || process.platform === 'win32';

/**
 * Once things settle after a change to the library, calls back with where it changed; a folder stands for
 * all that is in it. Gives a function that stops watching.
 */
export async function watchLibrary(
  folder: string,
  onChange: (changed: LibraryPath[]) => void,
  onError: (error: unknown) => void,
  { recursive = HAS_RECURSIVE_WATCH } = {},
): Promise<() => void> {
  const root = realFolder(folder);
  const pending = new Set<LibraryPath>();
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;

  function notice(location: LibraryPath): void {
    if (location.split('/').some(isNeverRead)) return;
    pending.add(location);
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const changed = [...pending];
      pending.clear();
      await watching.follow(changed).catch(onError);
      if (!isStopped) onChange(changed);
    }, SETTLE_MILLISECONDS);
  }

  function watchRecursively(): FolderWatch {
    // With no name, the system has dropped events, so anything may have changed.
    const watcher = watch(root, { recursive: true }, (_, name) => notice(name?.replaceAll(sep, '/') || '.'));
    watcher.on('error', onError);
    return { follow: async () => undefined, close: () => watcher.close() };
  }

  const watching = recursive ? watchRecursively() : watchEachFolder(root, notice);
  await watching.follow(['.']).catch(onError);
  return () => {
    isStopped = true;
    clearTimeout(timer);
    watching.close();
  };
}
