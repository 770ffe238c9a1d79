import { basename } from 'node:path';
import { blobReader } from '../git/blob-reader.ts';
import { listTree, type ListOptions } from '../git/list-tree.ts';
import { limits } from '../model/limits.ts';
import type { FileEntry, FileSource, SkippedEntry } from './file-source.ts';
import { treeSource } from './tree-source.ts';

export interface CommitSource extends FileSource {
  /** Call it before the repository is removed. */
  close(): Promise<void>;
}

/**
 * The files of a commit, with the bytes that git stores: no line endings converted, nothing
 * filtered. From a subfolder of a work tree it holds only that subfolder.
 */
export async function commitSource(
  cwd: string,
  commit: string,
  options?: ListOptions,
): Promise<CommitSource> {
  const files = new Map<string, FileEntry>();
  const ids = new Map<string, string>();
  const linkPaths: string[] = [];
  const skipped: SkippedEntry[] = [];
  for (const { path, kind, executable, id, size } of await listTree(cwd, commit, options)) {
    ids.set(path, id);
    if (path.split('/').length > limits.folderDepth + 1) skipped.push({ path, reason: 'too-deep' });
    else if (kind === 'submodule') skipped.push({ path, reason: 'submodule' });
    else if (kind === 'link') linkPaths.push(path);
    else files.set(path, { size, executable });
  }

  const blobs = blobReader(cwd);
  const read = (path: string) => blobs.read(ids.get(path) ?? '');
  const links = new Map(
    await Promise.all(linkPaths.map(async (path) => [path, String(await read(path))] as const)),
  );
  const tree = treeSource({ name: basename(cwd), label: `commit ${commit}`, files, links, skipped, read });
  return { ...tree, close: blobs.close };
}
