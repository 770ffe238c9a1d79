import { resolve } from 'node:path';
import { forkPoint } from '../git/fork-point.ts';
import { notCheckedOut } from '../git/sparse-checkout.ts';
import { headCommit, stagedTree } from '../git/staged-tree.ts';
import { plural } from '../model/text.ts';
import { commitSource } from './commit-source.ts';
import type { FileSource } from './file-source.ts';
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
  const source = await commitSource(cwd, fork.commit, { only: (path) => !absent.has(path) });
  const sparse =
    absent.size > 0 &&
    `This is a sparse checkout, so the comparison leaves out ${plural(absent.size, 'file')} that it does not have.\n  Run \`git sparse-checkout disable\` to compare everything.`;
  return { source, warning: [fork.warning, sparse].filter(Boolean).join('\n  ') || undefined };
}

/** The folder as the next commit would hold it. */
export async function stagedSource(folder: string): Promise<FileSource> {
  const cwd = resolve(folder);
  return { ...(await commitSource(cwd, await stagedTree(cwd))), label: cwd };
}

/** The folder as the last commit holds it, which is nothing before the first. */
export async function headSource(folder: string): Promise<FileSource> {
  const cwd = resolve(folder);
  const head = await headCommit(cwd);
  return head ? commitSource(cwd, head) : memorySource(cwd, new Map());
}
