import { basename } from 'node:path';
import { archiveSource } from '../../files/archive-source.ts';
import { commitSource } from '../../files/commit-source.ts';
import { fetchCommit, resolveRef, type Remote } from '../../git/remote.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import { isCommit, shortPin, type PinnedSource } from '../../pins/manifest.ts';
import { defaultName, gitUrl, namesFile, webAddress } from './address.ts';
import { downloaderFor, NotFoundError, type Download, type Downloader } from './download.ts';
import { indexSnapshot, wrongDigest } from './index-snapshot.ts';
import { digestOf } from '../../model/hashes.ts';
import type { Snapshot } from './snapshot.ts';
import { treeSnapshot } from './tree-snapshot.ts';
import type { Workspace } from '../store/workspace.ts';

type Place = Pick<PinnedSource, 'kind' | 'address'>;

const INDEX_PATHS = ['.well-known/agent-skills/index.json', '.well-known/skills/index.json'];

export function movedOn({ address }: Place, expected: string, actual: string): SkillsiteError {
  const hint =
    'It has changed since it was pinned. Review the change with `skillsite vendor update --dry-run`.';
  return wrongDigest(withoutCredentials(address), expected, actual, hint);
}

/** The pin of what the source offers now, at `ref` or by default. */
export async function latestPin(workspace: Workspace, place: Place, ref?: string): Promise<string> {
  if (ref?.startsWith('-'))
    throw new SkillsiteError(`The ref "${ref}" begins with a dash.`, 'Give a branch, a tag or a commit.');
  if (place.kind === 'git')
    return ref && isCommit(ref) ? ref.toLowerCase() : resolveRef(remoteOf(workspace, place), ref);
  if (ref)
    throw new SkillsiteError(
      `${withoutCredentials(place.address)} is not a git repository, so it has no refs.`,
      'Leave out --ref.',
    );
  const snapshot = await downloadSnapshot(workspace, { kind: place.kind, address: place.address });
  workspace.snapshots.set(`${place.address} ${snapshot.pin}`, snapshot);
  return snapshot.pin;
}

/**
 * The source at its pin. An index changes whenever any skill on its site does, so its snapshot
 * may have another pin: the caller then takes only what the lock vouches for.
 */
export async function snapshotAt(workspace: Workspace, source: Place & { pin: string }): Promise<Snapshot> {
  const key = `${source.address} ${source.pin}`;
  const snapshot =
    workspace.snapshots.get(key) ??
    (await (source.kind === 'git' ? commitSnapshot : downloadSnapshot)(workspace, source));
  workspace.snapshots.set(key, snapshot);
  return snapshot;
}

function remoteOf({ root, scratch, offline, timeout }: Workspace, { address }: Place): Remote {
  return {
    url: gitUrl(address, root),
    label: withoutCredentials(address),
    library: root,
    scratch,
    offline,
    timeout,
  };
}

async function commitSnapshot(workspace: Workspace, source: Place & { pin: string }): Promise<Snapshot> {
  const remote = remoteOf(workspace, source);
  workspace.tell(`Fetching ${remote.label} at ${shortPin(source.pin)}`);
  return treeSnapshot(
    await commitSource(await fetchCommit(remote, source.pin), source.pin),
    source.pin,
    basename(defaultName(source.address, 'git')),
  );
}

async function downloadSnapshot(workspace: Workspace, source: Place & { pin?: string }): Promise<Snapshot> {
  const url = webAddress(source.address);
  const label = withoutCredentials(source.address);
  workspace.tell(`Fetching ${label}`);
  const download = downloaderFor(url, workspace);
  const file = await (namesFile(url) ? download(url) : discover(url, download));
  if (isJson(file)) return indexSnapshot(file, download);

  const pin = digestOf(file.bytes);
  if (source.pin && pin !== source.pin) throw movedOn(source, source.pin, pin);
  const tree = await archiveSource(label, file.bytes);
  return treeSnapshot(tree, pin, tree.name || defaultName(source.address, 'url'));
}

const isJson = ({ bytes }: Download) => bytes.toString('utf8', 0, 1024).trimStart().startsWith('{');
const isPage = ({ bytes }: Download) => bytes.toString('utf8', 0, 1024).trimStart().startsWith('<');

/** A site's index, newest version first, or else whatever file is at the address itself. */
async function discover(url: URL, download: Downloader): Promise<Download> {
  const folder = url.pathname.replace(/\/?$/, '/');
  const paths = /\/\.well-known\/[^/]+\/$/.test(folder) ? ['index.json'] : INDEX_PATHS;
  const candidates = paths.map((path) => Object.assign(new URL(url), { pathname: folder + path }));
  for (const candidate of [...candidates, url]) {
    const file = await download(candidate).catch((error: unknown) => {
      if (!(error instanceof NotFoundError)) throw error;
    });
    // Some hosts answer a missing path with their home page.
    if (file && !isPage(file)) return file;
  }
  throw new NotFoundError(
    `${withoutCredentials(url.href)} has no skills index: looked for ${paths.join(' and ')}.`,
    'Check the address.',
  );
}
