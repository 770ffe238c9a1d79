import { posix, resolve } from 'node:path';
import { forkPoint } from '../git/fork-point.ts';
import { notCheckedOut } from '../git/sparse-checkout.ts';
import { headCommit, stagedTree } from '../git/staged-tree.ts';
import { ancestorsOf } from '../model/paths.ts';
import { plural } from '../model/text.ts';
import { commitSource } from './commit-source.ts';
import type { FileSource } from './file-source.ts';
import { SITE_MARKER } from './folder-source.ts';
import { memorySource } from './memory-source.ts';

/**
 * The folder as it was where the current branch left `ref`, so that what others have since added
 * to `ref` does not count as removed. `warning` says where the comparison falls short.
 */
export async function refSource(
  folder: string,
  ref: string,
): Promise<{ source: FileSource; warning?: string }> {
  const cwd = resolve(folder);
  const [fork, absent] = await Promise.all([forkPoint(cwd, ref), notCheckedOut(cwd)]);
  const only = (path: string) => !absent.has(path) && isNoPackage(path);
  const source = withoutSites(await commitSource(cwd, fork.commit, { only }));
  const sparse =
    absent.size > 0 &&
    `This is a sparse checkout, so the comparison leaves out ${plural(absent.size, 'file')} that it does not have.\n  Run \`git sparse-checkout disable\` to compare everything.`;
  return { source, warning: [fork.warning, sparse].filter(Boolean).join('\n  ') || undefined };
}

/** The folder as the next commit would hold it. */
export async function stagedSource(folder: string): Promise<FileSource> {
  const cwd = resolve(folder);
  const source = await commitSource(cwd, await stagedTree(cwd), { only: isNoPackage });
  return { ...withoutSites(source), label: cwd };
}

/** The folder as the last commit holds it, which is nothing before the first. */
export async function headSource(folder: string): Promise<FileSource> {
  const cwd = resolve(folder);
  const head = await headCommit(cwd);
  return head
    ? withoutSites(await commitSource(cwd, head, { only: isNoPackage }))
    : memorySource(cwd, new Map());
}

const isNoPackage = (path: string) => !/(^|\/)node_modules\//.test(path);

/** A committed site, like packages, is never read from a folder, and would seem to be removed. */
function withoutSites(source: FileSource): FileSource {
  const sites = new Set(
    [...source.files.keys()]
      .filter((path) => path.endsWith(`/${SITE_MARKER}`))
      .map((path) => posix.dirname(path))
      .filter((folder) => !source.files.has(`${folder}/SKILL.md`)),
  );
  const files = [...source.files].filter(([path]) => !ancestorsOf(path).some((folder) => sites.has(folder)));
  return { ...source, files: new Map(files) };
}
