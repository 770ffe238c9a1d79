import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { askGit } from './run-git.ts';

export interface History {
  /** The library's folder within its repository: empty, or ending with a slash. */
  prefix: string;
  /** When each file was last committed, in seconds. Null where a shallow clone hides the answer. */
  committed: Map<string, number | null>;
  /** The commit that is checked out. */
  head: string;
  isShallow: boolean;
  /** How many commits changed the library. It grows when a shallow clone is deepened. */
  commits: number;
}

/** One walk of the log for the whole library. Undefined where git tracks none of it. */
export async function readHistory(folder: string): Promise<History | undefined> {
  const [log, state = ''] = await Promise.all([
    logOf(folder, 'HEAD'),
    askGit(['rev-parse', '--is-shallow-repository', 'HEAD', '--'], folder),
  ]);
  if (!log) return undefined;
  const library = realpathSync(folder);
  let top = library;
  while (!existsSync(join(top, '.git')) && dirname(top) !== top) top = dirname(top);
  const prefix = top === library ? '' : `${relative(top, library).replaceAll(sep, '/')}/`;
  const [shallow, head = ''] = state.split('\n');
  const commits = log.split('\0\u0001').length - 1;
  return { prefix, committed: timesIn(log), head, isShallow: shallow !== 'false', commits };
}

/** When each file was last changed in the history of `commit`. It needs the trees alone, and no file's content. */
export async function commitTimes(repository: string, commit: string): Promise<History['committed']> {
  return timesIn((await logOf(repository, commit)) ?? '');
}

function logOf(folder: string, commit: string): Promise<string | undefined> {
  const format = '--format=%x00%x01%ct %D';
  return askGit(
    ['log', format, '--name-only', '--no-renames', '--relative', '-z', commit, '--', '.'],
    folder,
  );
}

function timesIn(log: string): History['committed'] {
  const committed = new Map<string, number | null>();
  let time: number | null = null;
  for (const field of log.split('\0')) {
    // The oldest commit of a shallow clone seems to add every file, whenever it really changed.
    if (field.startsWith('\u0001'))
      time = /[ ,]grafted(,|$)/.test(field) ? null : parseInt(field.slice(1), 10);
    else if (!committed.has(field.replace(/^\n/, ''))) committed.set(field.replace(/^\n/, ''), time);
  }
  return committed;
}
