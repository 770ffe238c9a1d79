import { OFFLINE } from './commit-log.ts';
import { askGit } from './run-git.ts';

/** The tracked files that fit any of these pathspecs. None outside a repository. */
export async function trackedMatching(folder: string, pathspecs: string[]): Promise<string[]> {
  const listing = await askGit(['ls-files', '-z', '--', ...pathspecs], folder, OFFLINE);
  return listing?.split('\0').filter(Boolean) ?? [];
}

/** The text of a file as each of the last commits that changed it left it, newest first. */
export async function* pastVersions(folder: string, path: string, most: number): AsyncGenerator<string> {
  const log = await askGit(['rev-list', '--all', `--max-count=${most}`, '--', path], folder, OFFLINE);
  for (const commit of log?.split('\n').filter(Boolean) ?? []) {
    const text = await askGit(['cat-file', 'blob', `${commit}:./${path}`], folder, OFFLINE);
    if (text !== undefined) yield text;
  }
}
