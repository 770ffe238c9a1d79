import { OFFLINE } from './commit-log.ts';
import { askGit } from './run-git.ts';

/** The text of a file as each of the last commits that changed it left it, newest first. */
export async function* pastVersions(folder: string, path: string, most: number): AsyncGenerator<string> {
  const log = await askGit(['rev-list', '--all', `--max-count=${most}`, '--', path], folder, OFFLINE);
  for (const commit of log?.split('\n').filter(Boolean) ?? []) {
    const text = await askGit(['cat-file', 'blob', `${commit}:./${path}`], folder, OFFLINE);
    if (text !== undefined) yield text;
  }
}
