import { askGit } from './run-git.ts';

/** A file as a commit stores it. */
export interface StoredFile {
  mode: string;
  id: string;
}

export interface Commit {
  id: string;
  /** The first. A root has none, and neither has the oldest commit of a shallow clone. */
  parent?: string;
  /** When it was committed, in seconds. */
  time: number;
  subject: string;
  /** What differs from its first parent. A side on which the file does not exist is unset. */
  files: { path: string; before?: StoredFile; after?: StoredFile }[];
}

/** A partial clone must not fetch what it lacks, one object at a time. */
export const OFFLINE = { GIT_ALLOW_PROTOCOL: '' };

const stored = (mode = '', id = '') => (/^0+$/.test(mode) ? undefined : { mode, id });

/**
 * The commits of the main line that changed the folder, from `start` backwards. A merge stands for its whole
 * branch, whose own commits were never the library. Undefined where git cannot tell.
 */
export async function readCommits(cwd: string, start: string, most: number): Promise<Commit[] | undefined> {
  const args = [
    ...['-c', 'log.diffMerges=first-parent', 'log', '--first-parent', '-m', '--root', '--no-follow'],
    ...['--raw', '-z', '--no-abbrev', '--no-renames', '--relative', '--no-color', '--encoding=UTF-8'],
    ...['--format=%x00%H %ct %P%x00%s', `--max-count=${most}`, start, '--', '.'],
  ];
  const fields = (await askGit(args, cwd, OFFLINE))?.split('\0');
  if (!fields) return undefined;
  const commits: Commit[] = [];
  // Each heading and each change is followed by one field of free text.
  for (let at = 0; at < fields.length; at++) {
    const words = (fields[at] ?? '').trim().split(' ');
    const [first = '', second, third, fourth] = words;
    if (first === '') continue;
    const text = fields[++at] ?? '';
    if (first.startsWith(':')) {
      const [before, after] = [stored(first.slice(1), third), stored(second, fourth)];
      commits.at(-1)?.files.push({ path: text, before, after });
    } else commits.push({ id: first, time: Number(second), parent: third, subject: text, files: [] });
  }
  return commits;
}

/** The folder's files at a commit. It reads none of them, not even for its size. */
export async function storedFiles(cwd: string, commit: string): Promise<Map<string, StoredFile> | undefined> {
  const listing = await askGit(['ls-tree', '-r', '-z', commit], cwd, OFFLINE);
  if (listing === undefined) return undefined;
  const entries = [...listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]*)\0/g)];
  return new Map(entries.map(([, mode = '', id = '', path = '']) => [path, { mode, id }]));
}
