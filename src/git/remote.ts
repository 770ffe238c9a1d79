import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import { SkillsiteError } from '../model/errors.ts';
import { askGit, runGit, scratchRepository } from './run-git.ts';
import { withWatchdog } from './watchdog.ts';

export interface Remote {
  /** A URL or an absolute path. */
  url: string;
  /** Its name in messages, without credentials. */
  label: string;
  /** The folder whose git configuration may rewrite the URL. */
  library: string;
  /** A folder for temporary repositories, which the caller removes. */
  scratch: string;
  offline: boolean;
  /** Seconds. */
  timeout: number;
}

/** Leaves out `ext::` and other helpers, which run the command that the URL names. */
const PROTOCOLS = ['file', 'https', 'http', 'ssh', 'git'];
const NO_PROMPTS = { GIT_ASKPASS: '', SSH_ASKPASS_REQUIRE: 'never', GCM_INTERACTIVE: 'never' };
/** Compressing a pack that never leaves the machine takes most of a local fetch. */
const UNCOMPRESSED =
  '--upload-pack=git -c pack.window=0 -c pack.compression=0 -c uploadpack.allowFilter=true upload-pack';
const PROGRESS =
  /^(remote: )?((Enumerating|Counting|Compressing|Receiving|Unpacking) objects|Resolving deltas|Total )/;

const FETCH = [
  '-c',
  'fetch.unpackLimit=1',
  'fetch',
  '--progress',
  '--no-tags',
  '--no-auto-gc',
  '--no-recurse-submodules',
];

/** Nothing at the address is a git repository that we may read. */
export class UnreadableRemoteError extends SkillsiteError {}

/** A commit's hash, or as much of its start as git shows. */
export const isHash = (ref: string) => /^[0-9a-f]{7,64}$/i.test(ref);

/** From each ref's full name to its commit. */
export async function listRefs(remote: Remote): Promise<Map<string, string>> {
  const cwd = await scratchRepository(remote.scratch);
  const listing = await callRemote(remote, cwd, ['ls-remote']);
  if (!listing.ok) throw unreadable(remote, listing.stderr);
  const commits = new Map<string, string>();
  // An annotated tag is listed twice; the second row, marked ^{}, has its commit.
  for (const [, id = '', name = ''] of String(listing.stdout).matchAll(/^(\w+)\s+(\S+?)(?:\^\{\})?$/gm))
    commits.set(name, id);
  return commits;
}

/** The commit that a branch, a tag or a short hash names; without `ref`, that of the default branch. */
export async function resolveRef(
  remote: Remote,
  ref?: string,
  listed?: Map<string, string>,
): Promise<string> {
  const commits = listed ?? (await listRefs(remote));
  const named = [...commits.keys()].filter((name) => /^refs\/(heads|tags)\//.test(name));
  // A bundle often has a single branch and no HEAD.
  const candidates = ref
    ? [ref, `refs/tags/${ref}`, `refs/heads/${ref}`]
    : ['HEAD', ...(named.length === 1 ? named : [])];
  const commit = candidates.map((name) => commits.get(name)).find(Boolean);
  if (commit) return commit;
  if (ref && isHash(ref)) return expandHash(remote, ref.toLowerCase(), [...commits.values()]);
  const choices = named.slice(0, 10).map((name) => name.replace(/^refs\/\w+\//, ''));
  throw new SkillsiteError(
    `${remote.label} has no ${ref ? `branch or tag "${ref}"` : 'default branch'}.`,
    `Give --ref a branch, a tag or a commit.${choices.length > 0 ? ` It has ${choices.join(', ')}.` : ''}`,
  );
}

/** A server takes only whole hashes, so one that no ref points at is looked for in the history. */
async function expandHash(remote: Remote, start: string, tips: string[]): Promise<string> {
  const fitting = (ids: string[]) => [...new Set(ids.filter((id) => id.startsWith(start)))];
  let found = fitting(tips);
  if (found.length === 0) {
    const cwd = await scratchRepository(remote.scratch, tips[0]?.length === 64 ? 'sha256' : 'sha1');
    const fetched = await callRemote(remote, cwd, FETCH, [
      '+refs/heads/*:refs/heads-of/*',
      '+refs/tags/*:refs/tags/*',
    ]);
    if (!fetched.ok) throw unreadable(remote, fetched.stderr);
    found = fitting((await askGit(['rev-list', '--all'], cwd))?.split('\n') ?? []);
  }
  const [commit, other] = found;
  if (commit && !other) return commit;
  throw new SkillsiteError(
    other
      ? `More than one commit of ${remote.label} starts with "${start}".`
      : `${remote.label} has no branch or tag "${start}", and no commit in their history starts so.`,
    'Give --ref a branch, a tag or a commit in full.',
  );
}

/** Gives the folder of a new repository, under `remote.scratch`, that has the commit. */
export async function fetchCommit(remote: Remote, commit: string): Promise<string> {
  const cwd = await scratchRepository(remote.scratch, commit.length === 64 ? 'sha256' : 'sha1');
  const arrived = async () => (await askGit(['cat-file', '-e', `${commit}^{commit}`], cwd)) !== undefined;

  const shallow = await callRemote(remote, cwd, [...FETCH, '--depth=1'], [commit]);
  if (!shallow.ok || !(await arrived())) {
    // Old and static servers, and bundles, give out only the commits that a ref leads to.
    const whole = await callRemote(remote, cwd, FETCH, ['+refs/*:refs/fetched/*']);
    if (!whole.ok) throw unreadable(remote, whole.stderr);
    if (!(await arrived())) {
      throw new SkillsiteError(
        `${remote.label} has no commit ${commit}.`,
        'Check --ref, or the "ref" in the manifest. If history was rewritten, `skillsite vendor update` moves the pin.',
      );
    }
  }
  return cwd;
}

/** As `fetchCommit`, with the commit's history in place of its files. */
export async function fetchHistory(remote: Remote, commit: string): Promise<string> {
  const start = () => scratchRepository(remote.scratch, commit.length === 64 ? 'sha256' : 'sha1');
  const [light, fetch] = [await start(), [...FETCH, '--update-shallow']];
  // git filters only what it fetches from a URL.
  const url = isAbsolute(remote.url) ? pathToFileURL(remote.url).href : remote.url;
  const refspec = `${commit}:refs/pinned`;
  if ((await callRemote({ ...remote, url }, light, [...fetch, '--filter=blob:none'], [refspec])).ok)
    return light;
  const whole = await start();
  const fetched = await callRemote(remote, whole, fetch, ['+refs/*:refs/fetched/*']);
  if (!fetched.ok) throw unreadable(remote, fetched.stderr);
  return whole;
}

async function callRemote(remote: Remote, cwd: string, command: string[], refs: string[] = []) {
  // The library's own repository may hold an `insteadOf` that the scratch one does not see.
  const rewrite = async (folder: string) =>
    (await askGit(['ls-remote', '--get-url', '--', remote.url], folder))?.trim() ?? remote.url;
  const [inLibrary, inScratch] = await Promise.all([rewrite(remote.library), rewrite(cwd)]);
  const url = inLibrary === inScratch ? remote.url : inLibrary;
  const flags = isAbsolute(inLibrary) || inLibrary.startsWith('file://') ? [UNCOMPRESSED] : [];

  const allowed = (process.env.GIT_ALLOW_PROTOCOL?.split(':') ?? PROTOCOLS).filter((name) =>
    remote.offline ? name === 'file' : PROTOCOLS.includes(name),
  );
  const env = { ...NO_PROMPTS, GIT_ALLOW_PROTOCOL: allowed.join(':') };
  return withWatchdog(remote.label, remote.timeout, async (watchdog) => {
    const result = await runGit([...command, ...flags, '--', url, ...refs], { cwd, env, watchdog });
    watchdog.signal.throwIfAborted();
    return result;
  });
}

function unreadable(remote: Remote, stderr: string): SkillsiteError {
  if (remote.offline && /transport '\w+' not allowed/.test(stderr)) return offlineError(remote.label);
  const said = stderr
    .split(/[\r\n]+/)
    .filter((line) => !PROGRESS.test(line))
    .slice(0, 3)
    .join('\n  ')
    .replaceAll(remote.url, () => remote.label)
    .replace(/:\/\/\S*@/g, '://')
    .replace(/\?[^\s']*/g, '');
  const hint = /No space left|quota exceeded/i.test(stderr)
    ? 'The disk is full. Free some space and run the command again.'
    : 'Check the address, and that git can read it without asking for a password. A local path starts with ./, ../ or /.';
  return new UnreadableRemoteError(`git cannot fetch ${remote.label}:\n  ${said}`, hint);
}

export function offlineError(label: string): SkillsiteError {
  return new SkillsiteError(
    `${label} must be fetched, and --offline forbids the network.`,
    'Run the command without --offline.',
  );
}
