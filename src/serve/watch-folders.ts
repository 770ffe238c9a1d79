import { existsSync, lstatSync, readdirSync, watch, type FSWatcher } from 'node:fs';
import { join, posix } from 'node:path';
import { SITE_MARKER } from '../files/file-source.ts';
import { ignoredIn, type IsIgnored } from '../git/ignored.ts';
import { codeOf } from '../model/errors.ts';
import { ancestorsOf, isWithin, type AbsolutePath, type LibraryPath } from '../model/paths.ts';
import { UPSTREAM_FOLDER } from '../pins/layout.ts';

/** A folder may go while it is being listed, and the reading itself reports one that is locked or too deep. */
const HARMLESS = new Set(['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ENAMETOOLONG']);

export const isNeverRead = (name: string) => /^(\.git|node_modules|\..*\.skillsite-\d+-\w+)$/.test(name);

export interface FolderWatch {
  /** Takes in the folders that appeared with these changes. */
  follow(changed: LibraryPath[]): Promise<void>;
  close(): void;
}

/**
 * One watcher for each folder that is read, for systems with no recursive watch of their own. A watcher
 * follows a folder and not its path, so those under a changed path are made afresh: a move or a copy may
 * have put one folder in the place of another, which chokidar does not notice.
 */
export function watchEachFolder(root: AbsolutePath, notice: (location: LibraryPath) => void): FolderWatch {
  const watchers = new Map<LibraryPath, FSWatcher>();
  let isClosed = false;

  /** The folder whose watchers a change may have outdated. */
  function outdatedBy(location: LibraryPath): LibraryPath[] {
    const [folder, name] = [posix.dirname(location), posix.basename(location)];
    const endsOrStartsSite = name === 'SKILL.md' && existsSync(join(root, folder, SITE_MARKER));
    if (name === '.gitignore' || name === SITE_MARKER || endsOrStartsSite) return [folder];
    return watchers.has(location) || isRealFolder(root, location) ? [location] : [];
  }

  function watchUnder(top: LibraryPath, isIgnored: IsIgnored): void {
    const pending = [top];
    for (const folder of pending) {
      if (folder !== '.' && !isWithin(UPSTREAM_FOLDER, folder) && isIgnored(folder, true)) continue;
      try {
        // Watching comes first, so that whatever the listing misses is an event.
        const watcher = watch(join(root, folder), (_, name) => notice(posix.join(folder, name ?? '')));
        watchers.set(
          folder,
          watcher.on('error', () => notice(folder)),
        );
        const entries = readdirSync(join(root, folder), { withFileTypes: true });
        const holds = (name: string) => entries.some((entry) => entry.name === name);
        if (folder !== '.' && holds(SITE_MARKER) && !holds('SKILL.md')) continue;
        for (const entry of entries) {
          if (entry.isDirectory() && !isNeverRead(entry.name)) pending.push(posix.join(folder, entry.name));
        }
      } catch (error) {
        if (!HARMLESS.has(codeOf(error) ?? '')) throw error;
      }
    }
  }

  async function follow(changed: LibraryPath[]): Promise<void> {
    const tops = new Set(changed.flatMap(outdatedBy));
    if (tops.size === 0) return;
    const isIgnored = await ignoredIn(root);
    if (isClosed) return;
    const isUnderTop = (folder: LibraryPath) => ancestorsOf(folder).some((above) => tops.has(above));
    const outdated = [...watchers].filter(([folder]) => tops.has(folder) || isUnderTop(folder));
    for (const [folder] of outdated) watchers.delete(folder);
    try {
      for (const top of tops) if (!isUnderTop(top) && isRealFolder(root, top)) watchUnder(top, isIgnored);
    } finally {
      // Last, so that a folder which stays is never without a watcher.
      for (const [, watcher] of outdated) watcher.close();
    }
  }

  function close(): void {
    isClosed = true;
    for (const watcher of watchers.values()) watcher.close();
  }

  return { follow, close };
}

/** A link is not followed: its target is watched where it lies, or is outside the library. */
function isRealFolder(root: AbsolutePath, location: LibraryPath): boolean {
  try {
    return lstatSync(join(root, location)).isDirectory();
  } catch {
    return false;
  }
}
