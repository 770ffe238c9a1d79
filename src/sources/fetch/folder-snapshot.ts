import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import pMap from 'p-map';
import { realFolder } from '../../files/folder-source.ts';
import { librarySource } from '../../library/open-library.ts';
import { digestOf, sha256 } from '../../model/hashes.ts';
import { limits } from '../../model/limits.ts';
import { NotFoundError, type Downloader } from './download.ts';
import { INDEX_PATHS, indexSnapshot } from './index-snapshot.ts';
import type { Snapshot } from './snapshot.ts';
import { treeSnapshot } from './tree-snapshot.ts';

/** A library or a built site in a folder that is no repository. Its pin is a digest of its files as they are now. */
export async function folderSnapshot(folder: string): Promise<Snapshot> {
  const root = realFolder(folder);
  const index = INDEX_PATHS.map((path) => join(root, path)).find(existsSync);
  if (index) {
    const download = readerWithin(root);
    return indexSnapshot(await download(pathToFileURL(index)), download);
  }
  const tree = await librarySource(folder);
  const lines = await pMap(
    tree.files,
    async ([path, { size, executable }]) =>
      JSON.stringify([path, executable, size > limits.fileBytes ? size : sha256(await tree.read(path))]),
    { concurrency: 16 },
  );
  return treeSnapshot(tree, digestOf(lines.join('\n')));
}

/** An index may point anywhere, and only the files of its own site are read. */
function readerWithin(root: string): Downloader {
  return async (url, mostBytes = limits.archiveBytes) => {
    const path = url.protocol === 'file:' && !url.host ? fileURLToPath(url) : '';
    const entry = existsSync(path) && realpathSync(path).startsWith(root + sep) ? statSync(path) : undefined;
    if (entry?.isFile() && entry.size <= mostBytes) return { bytes: readFileSync(path), url };
    throw new NotFoundError(
      `${path || url.origin} is missing, too large, or not in the site's folder.`,
      'Build the site again, or install from its address.',
    );
  };
}
