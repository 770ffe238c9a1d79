import { realpathSync } from 'node:fs';
import { webPageOf } from '../model/repository-address.ts';
import { askGitLine } from './run-git.ts';

export interface Origin {
  /** Its web page. */
  url: string;
  /** Its default branch. */
  branch?: string;
}

/** The folder's path from the top of its repository: empty, or ending with a slash. Undefined outside one. */
export function prefixOf(folder: string): Promise<string | undefined> {
  return askGitLine(['rev-parse', '--show-prefix'], folder);
}

/** The top of the folder's repository, or the folder itself outside one. */
export async function topOf(folder: string): Promise<string> {
  return (await askGitLine(['rev-parse', '--show-toplevel'], folder)) || realpathSync(folder);
}

/** The branch that pull requests most likely go to. */
export async function mainBranchOf(folder: string): Promise<string | undefined> {
  const usual = ['refs/heads/main', 'refs/heads/master'];
  const candidates = await Promise.all([
    originBranchOf(folder),
    askGitLine(['for-each-ref', '--count=1', '--format=%(refname:lstrip=2)', ...usual], folder),
    askGitLine(['symbolic-ref', '--short', 'HEAD'], folder),
  ]);
  return candidates.find(Boolean);
}

/** The remote `origin`, on the hosts whose web addresses are known. */
export async function readOrigin(folder: string): Promise<Origin | undefined> {
  const url = webPageOf((await askGitLine(['config', '--get', 'remote.origin.url'], folder)) ?? '');
  return url ? { url, branch: await originBranchOf(folder) } : undefined;
}

async function originBranchOf(folder: string): Promise<string | undefined> {
  const head = await askGitLine(['symbolic-ref', '--short', 'refs/remotes/origin/HEAD'], folder);
  return head?.replace(/^origin\//, '');
}
