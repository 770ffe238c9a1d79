import { realpathSync } from 'node:fs';
import { askGit } from '../../git/run-git.ts';

export interface Repository {
  /** Its top folder; the library's own where there is no repository yet. */
  top: string;
  /** The library's folder from there. */
  library: string;
  branch: string;
  webPage?: string;
}

/** Hosts whose web address follows from the address of a clone. */
const REMOTE = /^(?:[a-z+]+:\/\/)?(?:[^/]*@)?(github\.com|gitlab\.com)[:/]([\w./-]+?)(?:\.git)?\/?$/;

export async function repositoryOf(folder: string): Promise<Repository> {
  const ask = async (...args: string[]) => (await askGit(args, folder))?.replace(/\n$/, '') || undefined;
  const [top, prefix, remoteHead, usual, current, remote] = await Promise.all([
    ask('rev-parse', '--show-toplevel'),
    ask('rev-parse', '--show-prefix'),
    ask('symbolic-ref', '--short', 'refs/remotes/origin/HEAD'),
    ask('for-each-ref', '--count=1', '--format=%(refname:lstrip=2)', 'refs/heads/main', 'refs/heads/master'),
    ask('symbolic-ref', '--short', 'HEAD'),
    ask('config', '--get', 'remote.origin.url'),
  ]);
  const [, host, path] = REMOTE.exec(remote ?? '') ?? [];
  return {
    top: top ?? realpathSync(folder),
    library: prefix?.replace(/\/$/, '') ?? '.',
    branch: remoteHead?.replace(/^origin\//, '') ?? usual ?? current ?? 'main',
    webPage: host && `https://${host}/${path}`,
  };
}
