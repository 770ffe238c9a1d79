import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { SkillsiteError } from '../../model/errors.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import { isLocalPath } from '../fetch/address.ts';
import { latestPin, snapshotAt } from '../fetch/fetch-source.ts';
import type { Fetcher } from '../fetch/fetcher.ts';
import { pinSource } from '../pin/pin-source.ts';
import type { Offer } from './offer.ts';
import { siteOffer } from './site-offer.ts';

export type Kind = 'git' | 'url' | 'folder';

/** What a source offers now, at `ref` or by default. `kind` is found out unless it is known. */
export async function latestOffer(
  fetcher: Fetcher,
  address: string,
  { ref, kind }: { ref?: string; kind?: Kind },
): Promise<Offer & { kind: Kind }> {
  if (isLocalPath(address) ? isPlainFolder(resolve(fetcher.root, address)) : kind === 'folder') {
    if (ref)
      throw new SkillsiteError(
        `${address} is not the top of a git repository, so it has no refs.`,
        'Leave out --ref.',
      );
    return { kind: 'folder', ...(await offerAt(fetcher, address, { kind: 'folder', pin: '' })) };
  }
  const pinned =
    kind && kind !== 'folder'
      ? { kind, pin: await latestPin(fetcher, { kind, address }, ref) }
      : await pinSource(fetcher, { address, ref });
  return { kind: pinned.kind, ...(await offerAt(fetcher, address, pinned)) };
}

/** A repository at its pin. A site or folder keeps no old versions, so its offer may have another pin. */
export async function offerAt(
  fetcher: Fetcher,
  address: string,
  { kind, pin }: { kind: Kind; pin: string },
): Promise<Offer> {
  if (kind === 'folder') {
    if (!isLocalPath(address))
      throw new SkillsiteError(
        `${withoutCredentials(address)} is locked as a folder, but is no local path.`,
        'Restore the lock from git.',
      );
    return (await import('./folder-offer.ts')).folderOffer(resolve(fetcher.root, address));
  }
  const snapshot = await snapshotAt(fetcher, { kind, address, pin });
  if (!snapshot.tree) return siteOffer(snapshot);
  // The loader is slow to load, and a check needs none of it.
  const { libraryOffer } = await import('./library-offer.ts');
  return libraryOffer({ ...snapshot.tree, label: withoutCredentials(address) }, snapshot.pin);
}

function isPlainFolder(path: string): boolean {
  const has = (name: string) => existsSync(join(path, name));
  const isRepository = has('.git') || (has('HEAD') && has('objects'));
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() === true && !isRepository;
}
