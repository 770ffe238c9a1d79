import { basename } from 'node:path';
import { archiveSource } from '../../files/archive-source.ts';
import { commitSource } from '../../files/commit-source.ts';
import { requireRefName } from '../../git/fork-point.ts';
import { fetchCommit, resolveRef, type Remote } from '../../git/remote.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import { isCommit, shortPin, type PinnedSource } from '../../pins/manifest.ts';
import { defaultName, gitUrl, namesFile, webAddress } from './address.ts';
import { downloaderFor, isJson, isPage, NotFoundError, type Download, type Downloader } from './download.ts';
import { indexSnapshot, wrongDigest } from './index-snapshot.ts';
import { digestOf } from '../../model/hashes.ts';
import type { Snapshot } from './snapshot.ts';
import { treeSnapshot } from './tree-snapshot.ts';
import type { Fetcher } from './fetcher.ts';

type Place = Pick<PinnedSource, 'kind' | 'address'>;

export const INDEX_PATHS = ['.well-known/agent-skills/index.json', '.well-known/skills/index.json'];

export function movedOn(
  { remedies }: Fetcher,
  { address }: Place,
  expected: string,
  actual: string,
): SkillsiteError {
  const hint = `It has changed since it was pinned. Review the change with \`${remedies.review}\`.`;
  return wrongDigest(withoutCredentials(address), expected, actual, hint);
}

/** The pin of what the source offers now, at `ref` or by default. */
export async function latestPin(fetcher: Fetcher, place: Place, ref?: string): Promise<string> {
  if (ref) requireRefName(ref);
  if (place.kind === 'git')
    return ref && isCommit(ref) ? ref.toLowerCase() : resolveRef(remoteOf(fetcher, place), ref);
  if (ref)
    throw new SkillsiteError(
      `${withoutCredentials(place.address)} is not a git repository, so it has no refs.`,
      'Leave out --ref.',
    );
  const snapshot = await downloadSnapshot(fetcher, { kind: place.kind, address: place.address });
  fetcher.snapshots.set(keyOf({ ...place, pin: snapshot.pin }), snapshot);
  return snapshot.pin;
}

/**
 * The source at its pin. An index changes whenever any skill on its site does, so its snapshot
 * may have another pin: the caller then takes only what the lock vouches for.
 */
export async function snapshotAt(fetcher: Fetcher, source: Place & { pin: string }): Promise<Snapshot> {
  const snapshot =
    fetchedSnapshot(fetcher, source) ??
    (await (source.kind === 'git' ? commitSnapshot : downloadSnapshot)(fetcher, source));
  fetcher.snapshots.set(keyOf(source), snapshot);
  return snapshot;
}

/** The source at its pin, if this run has fetched it. */
export function fetchedSnapshot(
  { snapshots }: Fetcher,
  source: Place & { pin: string },
): Snapshot | undefined {
  return snapshots.get(keyOf(source));
}

const keyOf = ({ address, pin }: Place & { pin: string }) => `${address} ${pin}`;

export function remoteOf({ root, scratch, offline, timeout }: Fetcher, { address }: Place): Remote {
  return {
    url: gitUrl(address, root),
    label: withoutCredentials(address),
    library: root,
    scratch,
    offline,
    timeout,
  };
}

async function commitSnapshot(fetcher: Fetcher, source: Place & { pin: string }): Promise<Snapshot> {
  const remote = remoteOf(fetcher, source);
  fetcher.tell(`Fetching ${remote.label} at ${shortPin(source.pin)}`);
  const tree = await commitSource(await fetchCommit(remote, source.pin), source.pin);
  const name = basename(defaultName(source.address, 'git'));
  return { ...treeSnapshot({ ...tree, name }, source.pin), close: tree.close };
}

async function downloadSnapshot(fetcher: Fetcher, source: Place & { pin?: string }): Promise<Snapshot> {
  const url = webAddress(source.address);
  const label = withoutCredentials(source.address);
  fetcher.tell(`Fetching ${label}`);
  const download = downloaderFor(url, fetcher);
  const file = await (namesFile(url) ? download(url) : discover(url, download));
  if (isJson(file)) return indexSnapshot(file, download);

  const pin = digestOf(file.bytes);
  if (source.pin && pin !== source.pin) throw movedOn(fetcher, source, source.pin, pin);
  const tree = await archiveSource(label, file.bytes);
  return treeSnapshot({ ...tree, name: tree.name || defaultName(source.address, 'url') }, pin);
}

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
