import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { ancestorsOf, pathFrom } from '../model/paths.ts';

export type IsIgnored = (path: string, isFolder: boolean) => boolean;

/** What git would ignore under `root`, read from the files that hold its rules, for when git cannot be asked. */
export function ignoredByFiles(root: string): IsIgnored {
  let top = root;
  while (!existsSync(join(top, '.git')) && dirname(top) !== top) top = dirname(top);
  if (!existsSync(join(top, '.git'))) return rulesUnder(root);

  const userRules = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git', 'ignore');
  const isIgnored = rulesUnder(top, [join(top, '.git', 'info', 'exclude'), userRules]);
  if (top === root) return isIgnored;
  const prefix = relative(top, root).replaceAll(sep, '/');
  // A library that lies in an ignored folder of some other repository is not part of that repository.
  if (isIgnored(prefix, true)) return rulesUnder(root);
  return (path, isFolder) => isIgnored(`${prefix}/${path}`, isFolder);
}

/** The `.gitignore` files under `top`, the nearest first, and after them `otherFiles`. */
export function rulesUnder(top: string, otherFiles: string[] = []): IsIgnored {
  const others = otherFiles.filter((file) => existsSync(file)).map(readRules);
  const byFolder = new Map<string, Ignore | undefined>();
  function rulesIn(folder: string): Ignore | undefined {
    if (!byFolder.has(folder)) {
      const file = join(top, folder, '.gitignore');
      // Like git, this follows no link to the rules.
      byFolder.set(folder, existsSync(file) && lstatSync(file).isFile() ? readRules(file) : undefined);
    }
    return byFolder.get(folder);
  }
  function matches(path: string): boolean {
    const verdicts = [
      ...ancestorsOf(path.replace(/\/$/, '')).map((folder) => rulesIn(folder)?.test(pathFrom(folder, path))),
      ...others.map((rules) => rules.test(path)),
    ];
    return verdicts.find((verdict) => verdict?.ignored || verdict?.unignored)?.ignored ?? false;
  }
  const folders = new Map([['.', false]]);
  function isIgnored(path: string, isFolder: boolean): boolean {
    const [parent = '.'] = ancestorsOf(path);
    if (!folders.has(parent)) folders.set(parent, isIgnored(parent, true));
    return folders.get(parent) === true || matches(isFolder ? `${path}/` : path);
  }
  return isIgnored;
}

function readRules(file: string): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(readFileSync(file, 'utf8'));
}
