import { basename } from 'node:path';
import { SkillsiteError } from '../model/errors.ts';
import { limits } from '../model/limits.ts';
import type { FileEntry, FileSource, SkippedEntry } from './file-source.ts';
import { runGit } from '../git/run-git.ts';
import { treeSource } from './tree-source.ts';

/**
 * The files of a commit, with the bytes that git stores: no line endings converted, nothing
 * filtered. From a subfolder of a work tree it holds only that subfolder.
 */
export async function commitSource(cwd: string, commit: string): Promise<FileSource> {
  const listing = await runGit(['ls-tree', '-r', '-z', '--long', '--end-of-options', commit], { cwd });
  if (!listing.ok)
    throw new SkillsiteError(`git cannot list ${commit}: ${listing.stderr}`, 'Fetch that commit.');

  const readBlob = blobReader(cwd);
  const files = new Map<string, FileEntry>();
  const blobs = new Map<string, string>();
  const linkPaths: string[] = [];
  const skipped: SkippedEntry[] = [];
  for (const row of listing.stdout.toString().split('\0')) {
    const [, mode, id = '', size, path = ''] = /^(\d+) \w+ (\w+) +(\S+)\t(.*)$/s.exec(row) ?? [];
    if (mode === undefined) continue;
    blobs.set(path, id);
    if (path.split('/').length > limits.folderDepth + 1) skipped.push({ path, reason: 'too-deep' });
    else if (mode === '160000') skipped.push({ path, reason: 'submodule' });
    else if (mode === '120000') linkPaths.push(path);
    else files.set(path, { size: Number(size), executable: mode === '100755' });
  }

  const read = (path: string) => readBlob(blobs.get(path) ?? '');
  const links = new Map(
    await Promise.all(linkPaths.map(async (path) => [path, String(await read(path))] as const)),
  );
  return treeSource({ name: basename(cwd), label: `commit ${commit}`, files, links, skipped, read });
}

/** Reads that are asked for together share one git process. */
function blobReader(cwd: string): (id: string) => Promise<Buffer> {
  let batch: { ids: Set<string>; blobs: Promise<Map<string, Buffer>> } | undefined;
  return async (id) => {
    if (!batch) {
      const ids = new Set<string>();
      const blobs = new Promise(setImmediate).then(() => {
        batch = undefined;
        return readBlobs(cwd, [...ids]);
      });
      batch = { ids, blobs };
    }
    batch.ids.add(id);
    const blob = (await batch.blobs).get(id);
    if (!blob) throw new SkillsiteError(`git has no object ${id}.`, 'Fetch the repository again.');
    return blob;
  };
}

async function readBlobs(cwd: string, ids: string[]): Promise<Map<string, Buffer>> {
  const { stdout } = await runGit(['cat-file', '--batch'], { cwd, input: `${ids.join('\n')}\n` });
  const blobs = new Map<string, Buffer>();
  for (let start = 0, end; (end = stdout.indexOf('\n', start)) !== -1;) {
    const [id = '', type, size] = stdout.toString('latin1', start, end).split(' ');
    start = end + 1;
    if (type !== 'blob') continue;
    blobs.set(id, stdout.subarray(start, start + Number(size)));
    start += Number(size) + 1;
  }
  return blobs;
}
