import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { ancestorsOf, pathFrom } from '../model/paths.ts';
import { askGit, runGit } from './run-git.ts';

export type IsIgnored = (path: string, isFolder: boolean) => boolean;

/** What git ignores under `root`. Outside a repository, what its `.gitignore` files would have it ignore. */
export async function ignoredIn(root: string): Promise<IsIgnored> {
  const listing = await askGit(
    ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'],
    root,
  );
  const ignored = new Set(listing?.split('\0'));
  // A library that lies in an ignored folder of some other repository is not part of that repository.
  if (listing === undefined || ignored.has('./')) return ignoredByFiles(root);
  // git does not look inside a submodule or a nested clone.
  const nested = new Map<string, IsIgnored | undefined>([['.', undefined]]);
  return (path, isFolder) => {
    for (const folder of ancestorsOf(path)) {
      if (!nested.has(folder)) {
        const inner = join(root, folder);
        nested.set(folder, existsSync(join(inner, '.git')) ? ignoredByFiles(inner) : undefined);
      }
      const isIgnored = nested.get(folder);
      if (isIgnored) return isIgnored(pathFrom(folder, path), isFolder);
    }
    return ignored.has(isFolder ? `${path}/` : path);
  };
}

function ignoredByFiles(root: string): IsIgnored {
  const rulesByFolder = new Map<string, Ignore | undefined>();
  function rulesIn(folder: string): Ignore | undefined {
    if (!rulesByFolder.has(folder)) {
      const file = join(root, folder, '.gitignore');
      // Like git, this follows no link to the rules.
      const isFile = lstatSync(file, { throwIfNoEntry: false })?.isFile();
      const rules = isFile ? ignore({ ignorecase: false, allowRelativePaths: true }) : undefined;
      rulesByFolder.set(folder, rules?.add(readFileSync(file, 'utf8')));
    }
    return rulesByFolder.get(folder);
  }
  return (path, isFolder) => {
    for (const folder of ancestorsOf(path)) {
      const verdict = rulesIn(folder)?.test(pathFrom(folder, path) + (isFolder ? '/' : ''));
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return false;
  };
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
