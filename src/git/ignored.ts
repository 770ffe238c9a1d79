import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ancestorsOf, pathFrom } from '../model/paths.ts';
import { ignoredByFiles, rulesUnder, type IsIgnored } from './ignore-files.ts';
import { askGit, askGitSync, runGit } from './run-git.ts';

export type { IsIgnored };

/**
 * git refuses a checkout that another user owns, as in most CI containers, because its settings could
 * name programs to run. A listing runs none: we turn off hooks and the monitor, and allow it no transport.
 */
export const ANY_OWNER = ['-c', 'safe.directory=*'];
const LIST_IGNORED = [
  ...[...ANY_OWNER, 'ls-files', '-z'],
  ...['--others', '--ignored', '--exclude-standard', '--directory'],
];
export const NO_TRANSPORT = { GIT_ALLOW_PROTOCOL: '' };

/** What git ignores under `root`. Outside a repository, what its `.gitignore` files would have it ignore. */
export async function ignoredIn(root: string): Promise<IsIgnored> {
  return withNested(root, await askGit(LIST_IGNORED, root, NO_TRANSPORT));
}

/** git does not look inside a submodule or a nested clone, so each is asked on its own when a path leads there. */
function withNested(root: string, listing: string | undefined): IsIgnored {
  const own = listing === undefined ? ignoredByFiles(root) : ignoredByListing(root, listing);
  const nested = new Map<string, IsIgnored | undefined>([['.', undefined]]);
  function repositoryAt(folder: string): IsIgnored | undefined {
    if (!nested.has(folder)) {
      const inner = join(root, folder);
      const isRepository = existsSync(join(inner, '.git')) && !own(folder, true);
      nested.set(
        folder,
        isRepository ? withNested(inner, askGitSync(LIST_IGNORED, inner, NO_TRANSPORT)) : undefined,
      );
    }
    return nested.get(folder);
  }
  return (path, isFolder) => {
    const folder = ancestorsOf(path).findLast(repositoryAt);
    return folder ? repositoryAt(folder)?.(pathFrom(folder, path), isFolder) === true : own(path, isFolder);
  };
}

function ignoredByListing(root: string, listing: string): IsIgnored {
  if (listing === '') return () => false;
  const ignored = new Set(listing.split('\0'));
  // A library that lies in an ignored folder of some other repository is not part of that repository.
  if (ignored.has('./')) return rulesUnder(root);
  return (path, isFolder) =>
    ignored.has(isFolder ? `${path}/` : path) ||
    ancestorsOf(path).some((folder) => ignored.has(`${folder}/`));
}

/** Those of `paths` that `git add` would pass over, each with the rule that says so. */
export async function wouldBeIgnored(
  root: string,
  paths: string[],
): Promise<{ path: string; rule: string }[]> {
  const options = { cwd: root, input: paths.map((path) => `./${path}\0`).join('') };
  const result = await runGit(['check-ignore', '--stdin', '-z', '--verbose'], options).catch(() => undefined);
  const records = String(result?.stdout ?? '').matchAll(/([^\0]*)\0(\d+)\0([^\0]*)\0\.\/([^\0]*)\0/g);
  return [...records]
    .filter(([, , , pattern]) => !pattern?.startsWith('!'))
    .map(([, file, line, pattern, path = '']) => ({ path, rule: `"${pattern}" at ${file}:${line}` }));
}
