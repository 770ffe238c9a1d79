import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { askGit, askGitLine } from './run-git.ts';

/** The tracked files under `folder` that a sparse checkout leaves off the disk. Nobody deleted them. */
export async function notCheckedOut(folder: string): Promise<Set<string>> {
  const isSparse = await askGitLine(['config', '--type=bool', '--get', 'core.sparseCheckout'], folder);
  if (isSparse !== 'true') return new Set();
  const rows = (await askGit(['ls-files', '-z', '-t'], folder))?.split('\0') ?? [];
  return new Set(
    rows
      .filter((row) => row.startsWith('S '))
      .map((row) => row.slice(2))
      .filter((path) => !lstatSync(join(folder, path), { throwIfNoEntry: false })),
  );
}
