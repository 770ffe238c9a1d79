import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { FileSource } from '../../files/file-source.ts';
import { folderSource } from '../../files/folder-source.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { findDrift, type Drift } from '../../pins/drift.ts';
import { LOCK_FILE, MANIFEST_FILE, UPSTREAM_FOLDER } from '../../pins/layout.ts';
import { DamagedLockError, parseLock, type LockedSource } from '../../pins/lock.ts';
import { parseManifest, type PinnedSource } from '../../pins/manifest.ts';
import type { Snapshot } from '../fetch/snapshot.ts';
import { finishInterrupted, isInterrupted, WORK_FOLDER } from './transaction.ts';
import { takeTurn, type Turn } from './turn.ts';

export interface VendorOptions {
  /** Local edits may be discarded. */
  force: boolean;
  offline: boolean;
  /** Seconds that a fetch may stay silent. */
  timeout: number;
  /** Takes progress and warnings. */
  tell(text: string): void;
}

/** A library that this process alone may vendor into, as it was found. */
export interface Workspace extends VendorOptions {
  root: string;
  /** Removed when the work ends. */
  scratch: string;
  turn: Turn;
  library: FileSource;
  manifest?: Buffer;
  sources: PinnedSource[];
  lock: LockedSource[];
  drift: Drift[];
  /** What has been fetched so far, by address and pin. */
  snapshots: Map<string, Snapshot>;
}

export async function withWorkspace<Result>(
  folder: string,
  options: VendorOptions,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new SkillsiteError(`${resolve(folder)} is not a folder.`, "Give --library the library's folder.");
  const root = realpathSync(folder);
  const scratch = join(root, WORK_FOLDER);
  const clear = () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  const turn = await takeTurn(root, options.tell);
  try {
    if (isInterrupted(root)) {
      finishInterrupted(root, options.force);
      options.tell('An earlier vendor command was interrupted. Its changes are now complete.');
    }
    clear();
    mkdirSync(scratch);
    writeFileSync(join(scratch, '.gitignore'), '*\n');

    const manifest = readIfPresent(root, MANIFEST_FILE);
    const sources = manifest ? parseManifest(manifest) : [];
    const lock = readLock(root, options);
    const library = await folderSource(root, UPSTREAM_FOLDER);
    const drift = await findDrift(library, lock);
    return await work({
      ...options,
      root,
      scratch,
      turn,
      library,
      manifest,
      sources,
      lock,
      drift,
      snapshots: new Map(),
    });
  } finally {
    if (turn.isOurs() && !isInterrupted(root)) clear();
    turn.end();
  }
}

export function readIfPresent(root: string, location: string): Buffer | undefined {
  return existsSync(join(root, location)) ? readFileSync(join(root, location)) : undefined;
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
