import { once } from 'node:events';
import { existsSync, realpathSync, type Stats } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { watch } from 'chokidar';
import { isWithin } from '../../files/file-source.ts';
import { SITE_MARKER } from '../../files/folder-source.ts';
import { ignoredIn } from '../../files/ignored.ts';
import { UPSTREAM_FOLDER } from '../../pins/layout.ts';

/** An editor's save, or a checkout, is several events in a row. */
const SETTLE_MILLISECONDS = 60;

/** Calls back once things settle after any change to the library. Gives a function that stops watching. */
export async function watchLibrary(folder: string, onChange: () => void, onError: (error: unknown) => void) {
  const root = realpathSync(folder);
  const isIgnored = await ignoredIn(root);
  function ignored(absolute: string, stats?: Stats): boolean {
    const path = relative(root, absolute).replaceAll(sep, '/');
    if (/(^|\/)(\.git|node_modules|\.[^/]*\.skillsite-\d+-\w+)(\/|$)/.test(path)) return true;
    if (!path || !stats?.isDirectory() || isWithin(UPSTREAM_FOLDER, path)) return false;
    return isIgnored(path, true) || existsSync(join(absolute, SITE_MARKER));
  }

  let timer: NodeJS.Timeout | undefined;
  const watcher = watch(root, {
    ignored,
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
  })
    .on('error', onError)
    .on('all', () => {
      clearTimeout(timer);
      timer = setTimeout(onChange, SETTLE_MILLISECONDS);
    });
  await once(watcher, 'ready').catch(() => undefined);
  return () => {
    clearTimeout(timer);
    return watcher.close();
  };
}
