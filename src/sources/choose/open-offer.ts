import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { SkillsiteError } from '../../model/errors.ts';
import { readAddress } from '../../pins/credentials.ts';
import { isLocalPath } from '../fetch/address.ts';
import { latestPin, snapshotAt, type Place } from '../fetch/fetch-source.ts';
import type { Fetcher } from '../fetch/fetcher.ts';
import { pinSource } from '../pin/pin-source.ts';
import type { Offer } from './offer.ts';
import { siteOffer } from './site-offer.ts';

export type Kind = Place['kind'];

/** What a source offers now, at `ref` or by default. `kind` is found out unless it is known. */
export async function latestOffer(
  fetcher: Fetcher,
  address: string,
  { ref, path, ...known }: { ref?: string; kind?: Kind; path?: string },
): Promise<Offer & { kind: Kind }> {
  const kindOfPath = () => (isPlainFolder(resolve(fetcher.root, address)) ? 'folder' : 'git');
  const kind: Kind | undefined = isLocalPath(address) ? kindOfPath() : known.kind;
  const place = readAddress(address);
  const pinned = kind
    ? { kind, pin: await latestPin(fetcher, { ...place, kind }, ref) }
    : await pinSource(fetcher, place, ref);
  return { kind: pinned.kind, ...(await offerAt(fetcher, address, { ...pinned, path })) };
}

/** A repository at its pin, or only its folder `path`. A site or folder keeps no old versions, so its offer may have another pin. */
export async function offerAt(
  fetcher: Fetcher,
  address: string,
  { kind, pin, path }: { kind: Kind; pin: string; path?: string },
): Promise<Offer> {
  const snapshot = await snapshotAt(fetcher, { ...readAddress(address), kind, pin });
  // The loader is slow to load, and a check needs none of it.
  if (snapshot.tree)
    return (await import('./library-offer.ts')).libraryOffer(snapshot.tree, snapshot.pin, path);
  if (path === undefined) return siteOffer(snapshot);
  throw new SkillsiteError('A site has no folders to choose from.', 'Leave out --path, and name the skills.');
}

function isPlainFolder(path: string): boolean {
  const has = (name: string) => existsSync(join(path, name));
  const isRepository = has('.git') || (has('HEAD') && has('objects'));
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() === true && !isRepository;
}
