import type { FileSource } from '../files/file-source.ts';
import { folderSource, isFolderSource } from '../files/folder-source.ts';
import { unsavedText, withUnsaved, type Unsaved } from '../files/unsaved-source.ts';
import { APPROVALS_FILE } from '../model/capability.ts';
import { CONFIG_FILE } from '../model/config.ts';
import type { Library } from '../model/library.ts';
import type { LibraryPath } from '../model/paths.ts';
import { UPSTREAM_FOLDER } from '../pins/layout.ts';
import { takeSnapshot, type OpenOptions } from './snapshot.ts';

export type { OpenOptions };

/**
 * Each change gives a new `Library` and leaves the earlier ones as they were, though their `read` sees the
 * disk as it is. Changes are applied in the order of the calls. One that fails, as on a broken config, is
 * not lost: the next takes it in too.
 */
export interface OpenLibrary {
  /** As of the last change that succeeded. */
  readonly library: Library;
  /** Rereads these files and folders. Gives the same library as before if none of it can have changed. */
  update(changed: LibraryPath[]): Promise<Library>;
  /** Reads `text` in place of a file, as an editor holds it, until this is called again with no text. */
  edit(location: LibraryPath, text?: string): Promise<Library>;
}

/** The files of the library in a folder. Its base layer, config and approvals count even where git ignores them. */
export const librarySource = (folder: string) =>
  folderSource(folder, UPSTREAM_FOLDER, CONFIG_FILE, APPROVALS_FILE);

/** Reads a library and merges its base layer. Runs none of its code and uses no network. */
export async function openLibrary(
  from: string | FileSource = '.',
  options: OpenOptions = {},
): Promise<OpenLibrary> {
  let saved = typeof from === 'string' ? await librarySource(from) : from;
  let snapshot = await takeSnapshot(saved, options);
  const unsaved = new Map<LibraryPath, Unsaved>();
  let unlisted: LibraryPath[] = [];
  let queue: Promise<unknown> = Promise.resolve();

  function inTurn(change: () => void): Promise<Library> {
    const next = queue.then(async () => {
      change();
      if (unlisted.length > 0 && isFolderSource(saved)) saved = await saved.updated(unlisted);
      unlisted = [];
      snapshot = await takeSnapshot(withUnsaved(saved, unsaved), options, snapshot);
      return snapshot.library;
    });
    queue = next.catch(() => undefined);
    return next;
  }

  return {
    get library() {
      return snapshot.library;
    },
    update: (changed) => inTurn(() => (unlisted = unlisted.concat(changed))),
    edit: (location, text) =>
      inTurn(() =>
        text === undefined ? unsaved.delete(location) : unsaved.set(location, unsavedText(text)),
      ),
  };
}
