import { basename, resolve } from 'node:path';
import { archiveSource } from '../../files/archive-source.ts';
import { commitSource } from '../../files/commit-source.ts';
import { requireRefName } from '../../git/fork-point.ts';
import { fetchCommit, fetchHistory, resolveRef, type Remote } from '../../git/remote.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { digestOf } from '../../model/hashes.ts';
import type { Address } from '../../pins/credentials.ts';
import { isCommit, shortPin } from '../../pins/manifest.ts';
import { defaultName, gitUrl, isLocalPath, namesFile, webAddress } from './address.ts';
import { downloaderFor, isJson, isPage, NotFoundError, type Download, type Downloader } from './download.ts';
import type { Fetcher } from './fetcher.ts';
import { INDEX_PATHS, indexSnapshot, wrongDigest } from './index-snapshot.ts';
import type { Snapshot } from './snapshot.ts';
import { treeSnapshot } from './tree-snapshot.ts';
import { commitTimes } from '../../git/history.ts';
import { once } from '../../model/lazy.ts';

export interface Place extends Address {
  /** `url` is an archive or a site, and `folder` is a local one that is no repository. */
  kind: 'git' | 'url' | 'folder';
}

export type PinnedPlace = Place & { pin: string };

export function movedOn(
  { remedies }: Fetcher,
  { address, pin }: PinnedPlace,
  actual: string,
): SkillsiteError {
  const hint = `It has changed since it was pinned. Review the change with \`${remedies.review}\`.`;
  return wrongDigest(address, pin, actual, hint);
}

/** The pin of what the source offers now, at `ref` or by default. */
export async function latestPin(fetcher: Fetcher, place: Place, ref?: string): Promise<string> {
  if (ref) requireRefName(ref);
  if (place.kind === 'git')
    return ref && isCommit(ref) ? ref.toLowerCase() : resolveRef(remoteOf(fetcher, place), ref);
  if (ref)
    throw new SkillsiteError(
      `${place.address} is not ${place.kind === 'url' ? 'a' : 'the top of a'} git repository, so it has no refs.`,
      'Leave out --ref.',
    );
  const snapshot = await currentSnapshot(fetcher, place);
  fetcher.snapshots.set(keyOf({ ...place, pin: snapshot.pin }), Promise.resolve(snapshot));
  return snapshot.pin;
}

/**
 * The source at its pin. A folder keeps no old versions, and an index changes whenever any skill on its site does, so
 * their snapshots may have another pin: the caller then takes only what the lock vouches for.
 */
export function snapshotAt(fetcher: Fetcher, source: PinnedPlace): Promise<Snapshot> {
  const snapshot =
    fetchedSnapshot(fetcher, source) ??
    (source.kind === 'git' ? commitSnapshot(fetcher, source) : currentSnapshot(fetcher, source, source.pin));
  fetcher.snapshots.set(keyOf(source), snapshot);
  return snapshot;
}

/** The source at its pin, if this run has fetched it. */
export function fetchedSnapshot({ snapshots }: Fetcher, source: PinnedPlace): Promise<Snapshot> | undefined {
  return snapshots.get(keyOf(source));
}

const keyOf = ({ address, pin }: PinnedPlace) => `${address} ${pin}`;

export function remoteOf(
  { root, scratch, offline, timeout }: Fetcher,
  { address, signedAddress }: Address,
): Remote {
  return {
    url: gitUrl(signedAddress ?? address, root),
    label: address,
    library: root,
    scratch,
    offline,
    timeout,
  };
}

async function commitSnapshot(fetcher: Fetcher, source: PinnedPlace): Promise<Snapshot> {
  const { address, pin } = source;
  fetcher.tell(`Fetching ${address} at ${shortPin(pin)}`);
  const remote = remoteOf(fetcher, source);
  const tree = await commitSource(await fetchCommit(remote, pin), pin);
  const history = once(async () => commitTimes(await fetchHistory(remote, pin), pin));
  const name = basename(defaultName(address, 'git'));
  return { ...treeSnapshot({ ...tree, name, label: address }, pin), history, close: tree.close };
}

/** An archive must have the `expected` pin, since nothing else vouches for it. */
async function currentSnapshot(fetcher: Fetcher, place: Place, expected?: string): Promise<Snapshot> {
  const { kind, address, signedAddress = address } = place;
  if (kind === 'folder') {
    if (!isLocalPath(address))
      throw new SkillsiteError(
        `${address} is locked as a folder, but is no local path.`,
        'Restore the lock from git.',
      );
    return (await import('./folder-snapshot.ts')).folderSnapshot(resolve(fetcher.root, address));
  }
  const url = webAddress(signedAddress);
  fetcher.tell(`Fetching ${address}`);
  const download = downloaderFor(url, fetcher);
  const file = await (namesFile(url) ? download(url) : discover(address, url, download));
  if (isJson(file)) return indexSnapshot(file, download);

  const pin = digestOf(file.bytes);
  if (expected && pin !== expected) throw movedOn(fetcher, { ...place, pin: expected }, pin);
  const tree = await archiveSource(address, file.bytes);
  return treeSnapshot({ ...tree, name: tree.name || defaultName(address, 'url') }, pin);
}

/** A site's index, newest version first, or else whatever file is at the address itself. */
async function discover(address: string, url: URL, download: Downloader): Promise<Download> {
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
    `${address} has no skills index: looked for ${paths.join(' and ')}.`,
    'Check the address.',
  );
}
