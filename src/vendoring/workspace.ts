import { realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { FileSource } from '../files/file-source.ts';
import { folderSource } from '../files/folder-source.ts';
import { SkillsiteError } from '../model/errors.ts';
import { isWithin } from '../model/paths.ts';
import { findDrift, type Drift } from '../pins/drift.ts';
import { LOCK_FILE, MANIFEST_FILE, UPSTREAM_FOLDER } from '../pins/layout.ts';
import { DamagedLockError, parseLock, type LockedSource } from '../pins/lock.ts';
import { parseManifest, type PinnedSource } from '../pins/manifest.ts';
import { withFetcher, type Fetcher, type FetchOptions } from '../sources/fetch/fetcher.ts';
import { readIfPresent } from '../sources/store/on-disk.ts';
import type { StoreLayout } from '../sources/store/store-layout.ts';
import { withStore, type Store, type StoreOptions } from '../sources/store/store.ts';

export type VendorOptions = FetchOptions & StoreOptions;

export const VENDOR_LAYOUT: StoreLayout = {
  command: 'vendor',
  forceCommand: 'skillsite vendor sync --force',
  workFolder: '.skillsite-vendor',
  owns: (location) => isWithin(UPSTREAM_FOLDER, location) || [LOCK_FILE, MANIFEST_FILE].includes(location),
};

export const VENDOR_REMEDIES = {
  review: 'skillsite vendor update --dry-run',
  remove: 'skillsite vendor remove',
  manifest: MANIFEST_FILE,
};

/** A library that this process alone may vendor into, as it was found. */
export interface Workspace extends Store, StoreOptions, Fetcher {
  library: FileSource;
  manifest?: Buffer;
  sources: PinnedSource[];
  lock: LockedSource[];
  drift: Drift[];
}

export async function withWorkspace<Result>(
  folder: string,
  options: VendorOptions,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new SkillsiteError(`${resolve(folder)} is not a folder.`, "Give --library the library's folder.");
  const root = realpathSync(folder);
  return withStore(root, VENDOR_LAYOUT, options, async (store) => {
    const manifest = readIfPresent(root, MANIFEST_FILE);
    const sources = manifest ? parseManifest(manifest) : [];
    const lock = readLock(root, options);
    const library = await folderSource(root, UPSTREAM_FOLDER);
    const found = { manifest, sources, lock, library, drift: await findDrift(library, lock) };
    return withFetcher({ ...options, ...store, remedies: VENDOR_REMEDIES }, (fetcher) =>
      work({ ...options, ...store, ...fetcher, ...found }),
    );
  });
}

export function noManifest(root: string): SkillsiteError {
  return new SkillsiteError(
    `${resolve(root)} has no ${MANIFEST_FILE}.`,
    'Pin a source with `skillsite vendor add <source>`.',
  );
}

/** Without a lock nothing is lost: any file that differs from what is fetched counts as a local edit. */
function readLock(root: string, { tell }: VendorOptions): LockedSource[] {
  const bytes = readIfPresent(root, LOCK_FILE);
  try {
    return bytes ? parseLock(bytes) : [];
  } catch (error) {
    if (!(error instanceof DamagedLockError)) throw error;
    tell(`warning: ${error.message}\n  The lock is damaged, so it counts for nothing.`);
    return [];
  }
}
