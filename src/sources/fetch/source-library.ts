import type { FileSource } from '../../files/file-source.ts';
import { overlaySource } from '../../files/overlay-source.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import type { Library } from '../../model/library.ts';
import { editManifest } from '../store/edit-manifest.ts';

/** A source's files as a library. With a `path`, that folder takes the place of the roots, and the rest of its config holds. */
export async function sourceLibrary(tree: FileSource, path?: string): Promise<Library> {
  // The loader is slow to load, and a check needs none of it.
  const { loadLibrary } = await import('../../library/load-library.ts');
  const options = { lazy: true, allowEmpty: true };
  if (path === undefined || tree.skipped.some((entry) => entry.path === CONFIG_FILE))
    return loadLibrary(tree, options);
  const config = tree.files.has(CONFIG_FILE) ? Buffer.from(await tree.read(CONFIG_FILE)) : '{}';
  const bytes = Buffer.from(editManifest(config, ['roots'], [path]));
  return loadLibrary(
    overlaySource(tree, new Set(), new Map([[CONFIG_FILE, { bytes, executable: false }]])),
    options,
  );
}
