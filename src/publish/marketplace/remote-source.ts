import type { RemoteSource } from '../../model/plugin.ts';

/** A remote plugin's source as Claude Code reads it. A command would run on the reader's machine, so it has none. */
export function remoteSource({ kind, address, path, ref, sha }: RemoteSource): object | undefined {
  const isGit = kind === 'github' || kind === 'url' || kind === 'git-subdir';
  if (isGit && path && !/^\.?\/?$/.test(path)) {
    const url = kind === 'github' ? `https://github.com/${address}.git` : address;
    return { source: 'git-subdir', url, path, ref, sha };
  }
  if (kind === 'github') return { source: kind, repo: address, ref, sha };
  if (isGit) return { source: 'url', url: address, ref, sha };
  if (kind === 'npm') return { source: kind, package: address, version: ref };
  return kind === 'archive' ? { source: kind, url: address } : undefined;
}
