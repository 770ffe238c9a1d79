import { SkillsiteError } from '../model/errors.ts';
import { askGit, runGit } from './run-git.ts';

export interface TreeEntry {
  path: string;
  kind: 'file' | 'link' | 'submodule';
  executable: boolean;
  /** Names its bytes. */
  id: string;
  size: number;
}

export interface ListOptions {
  /** Picks the paths to list. */
  only?: (path: string) => boolean;
  /** In a partial clone, lists only the files whose bytes are already here, and fetches none. */
  offline?: boolean;
}

const KINDS: Record<string, TreeEntry['kind']> = { '120000': 'link', '160000': 'submodule' };
const NO_NETWORK = { GIT_ALLOW_PROTOCOL: '' };

/** The entries of a commit or a tree. From a subfolder of a work tree, only that subfolder's. */
export async function listTree(cwd: string, tree: string, options: ListOptions = {}): Promise<TreeEntry[]> {
  const { only = () => true, offline = false } = options;
  const git = async (args: string[], input?: string) => {
    const { ok, stdout, stderr } = await runGit(args, { cwd, input, env: offline ? NO_NETWORK : {} });
    if (ok) return stdout.toString();
    throw new SkillsiteError(
      `git cannot list ${tree}: ${stderr}`,
      'Fetch that commit. A partial clone must be able to reach its remote.',
    );
  };
  const list = async (...flags: string[]) =>
    parseEntries(await git(['ls-tree', '-r', '-z', ...flags, '--end-of-options', tree])).filter(({ path }) =>
      only(path),
    );
  const remote = await promisorOf(cwd);
  if (remote === undefined) return list('--long');

  // Asked for sizes, git would fetch each missing file on its own.
  const entries = await list();
  const objects = await git([
    'rev-list',
    '--objects',
    '--no-walk',
    '--missing=print',
    '--end-of-options',
    tree,
  ]);
  const missing = new Set(objects.match(/(?<=^\?)\w+$/gm));
  const wanted = entries.filter(({ id }) => missing.has(id));
  if (!offline && wanted.length > 0) await git([...FETCH_OBJECTS, '--', remote], linesOf(wanted));
  const present = offline ? entries.filter(({ id }) => !missing.has(id)) : entries;
  const blobs = present.filter(({ kind }) => kind !== 'submodule');
  const sizes = (await git(['cat-file', '--batch-check=%(objectsize)'], linesOf(blobs))).split('\n');
  for (const [index, blob] of blobs.entries()) blob.size = Number(sizes[index]);
  return present;
}

/** The command with which git itself fills in a partial clone. */
const FETCH_OBJECTS = [
  ...['-c', 'fetch.negotiationAlgorithm=noop', 'fetch', '--stdin', '--filter=blob:none'],
  ...['--no-tags', '--no-write-fetch-head', '--no-auto-gc', '--recurse-submodules=no'],
];

const linesOf = (entries: TreeEntry[]) => entries.map(({ id }) => `${id}\n`).join('');

function parseEntries(listing: string): TreeEntry[] {
  return [...listing.matchAll(/(\d+) \w+ (\w+) *(\S*)\t([^\0]*)\0/g)].map(
    ([, mode = '', id = '', size, path = '']) => ({
      path,
      kind: KINDS[mode] ?? 'file',
      executable: mode === '100755',
      id,
      size: Number(size) || 0,
    }),
  );
}

/** The remote that has the objects which a partial clone lacks. Undefined in any other clone. */
async function promisorOf(cwd: string): Promise<string | undefined> {
  const keys = '^(remote\\..+\\.promisor|extensions\\.partialclone)$';
  const settings = (await askGit(['config', '--get-regexp', keys], cwd)) ?? '';
  const [, named, original] =
    /^(?:remote\.(.+)\.promisor true|extensions\.partialclone (.+))$/m.exec(settings) ?? [];
  return named ?? original;
}
