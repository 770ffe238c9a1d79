import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { once } from '../model/lazy.ts';
import { ancestorsOf, pathFrom } from '../model/paths.ts';
import type { Tracking } from '../model/skill.ts';
import { ANY_OWNER, NO_TRANSPORT } from './ignored.ts';
import { askGit, askGitSync } from './run-git.ts';

/** A folder is tracked when a file in it is. */
export type TrackingOf = (path: string, isFolder: boolean) => Tracking | 'tracked';

const LIST_TRACKED = [...ANY_OWNER, 'ls-files', '-z', '--cached'];

/** What git tracks under `root`, submodules and nested clones included. */
export async function trackingIn(root: string): Promise<TrackingOf> {
  return trackingBy(root, await askGit(LIST_TRACKED, root, NO_TRANSPORT));
}

function trackingBy(root: string, listing = ''): TrackingOf {
  const files = new Set(listing.split('\0'));
  const folders = once(() => new Set([...files].flatMap(ancestorsOf)));
  const nested = new Map<string, TrackingOf | undefined>([['.', undefined]]);
  function repositoryAt(folder: string): TrackingOf | undefined {
    if (!nested.has(folder)) {
      const inner = join(root, folder);
      const isRepository = existsSync(join(inner, '.git'));
      nested.set(
        folder,
        isRepository ? trackingBy(inner, askGitSync(LIST_TRACKED, inner, NO_TRANSPORT)) : undefined,
      );
    }
    return nested.get(folder);
  }
  return (path, isFolder) => {
    const known = isFolder ? folders() : files;
    // On macOS, git composes the accents that the disk may keep apart.
    if (known.has(path) || known.has(path.normalize())) return 'tracked';
    const folder = ancestorsOf(path).findLast(repositoryAt) ?? '.';
    // A repository that has none of these files yet, or only happens to lie around them, says nothing of them.
    return repositoryAt(folder)?.(pathFrom(folder, path), isFolder) ?? (listing ? 'untracked' : 'no-git');
  };
}

/** The tracked files that fit any of these pathspecs. None outside a repository. */
export async function trackedMatching(folder: string, pathspecs: string[]): Promise<string[]> {
  const listing = await askGit([...LIST_TRACKED, '--', ...pathspecs], folder, NO_TRANSPORT);
  return listing?.split('\0').filter(Boolean) ?? [];
}
