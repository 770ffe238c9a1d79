import { fileURLToPath } from 'node:url';
import { extract } from 'tar';
import { makeFolder, writeFiles } from '../support/folders.ts';

export const recordedPath = (name) => fileURLToPath(new URL(`0.1.0/${name}`, import.meta.url));

/** A new copy of the sample library as the release left it: vendored, patched and built into `_site`. */
export function storedLibrary(moreFiles = {}) {
  const library = makeFolder();
  extract({ file: recordedPath('library.tar.gz'), cwd: library, sync: true, preserveOwner: false });
  return writeFiles(library, moreFiles);
}
