import { existsSync, readdirSync, realpathSync, watch, type FSWatcher } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { isWithin } from '../model/paths.ts';
import { SITE_MARKER } from '../files/folder-source.ts';
import { ignoredIn } from '../git/ignored.ts';
import { codeOf } from '../model/errors.ts';
import { UPSTREAM_FOLDER } from '../pins/layout.ts';

/** An editor's save, or a checkout, is several events in a row. */
const SETTLE_MILLISECONDS = 60;
const NEVER_READ = /^(\.git|node_modules|\..*\.skillsite-\d+-\w+)$/;
/** A folder may go while it is being listed, and the reading itself reports one that is locked or too deep. */
const HARMLESS = new Set(['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ENAMETOOLONG']);

/**
 * Calls back once things settle after any change to the library. Gives a function that stops watching.
 * A watch follows a folder and not its path, so all are made afresh when a folder appears: a move or
 * a copy may have put it in the place of another, which chokidar does not notice.
 */
export async function watchLibrary(folder: string, onChange: () => void, onError: (error: unknown) => void) {
  const root = realpathSync(folder);
  const watchers: FSWatcher[] = [];
  let timer: NodeJS.Timeout | undefined;
  let isStale = false;
  let isStopped = false;

  function notice(parent: string, name: string): void {
    if (NEVER_READ.test(name)) return;
    isStale ||= name === '.gitignore' || existsSync(join(root, parent, name) + sep);
    clearTimeout(timer);
    timer = setTimeout(async () => {
      if (isStale) await renew().catch(onError);
      if (!isStopped) onChange();
    }, SETTLE_MILLISECONDS);
  }

  async function renew(): Promise<void> {
    isStale = false;
    const isIgnored = await ignoredIn(root);
    closeAll();
    const pending = isStopped ? [] : ['.'];
    for (const path of pending) {
      try {
        // Watching comes first, so that whatever the listing misses is an event.
        const watcher = watch(join(root, path), (_, name) => notice(path, name ?? ''));
        watchers.push(watcher.on('error', () => (isStale = true)));
        const entries = readdirSync(join(root, path), { withFileTypes: true });
        if (path !== '.' && entries.some(({ name }) => name === SITE_MARKER)) continue;
        for (const entry of entries) {
          if (!entry.isDirectory() || NEVER_READ.test(entry.name)) continue;
          const inner = posix.join(path, entry.name);
          if (isWithin(UPSTREAM_FOLDER, inner) || !isIgnored(inner, true)) pending.push(inner);
        }
      } catch (error) {
        if (!HARMLESS.has(codeOf(error) ?? '')) throw error;
      }
    }
  }

  function closeAll(): void {
    for (const watcher of watchers.splice(0)) watcher.close();
  }

  await renew().catch(onError);
  return () => {
    isStopped = true;
    clearTimeout(timer);
    closeAll();
  };
}
