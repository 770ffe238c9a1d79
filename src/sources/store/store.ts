import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Changes } from './changes.ts';
import { acquireFolderLock } from './folder-lock.ts';
import { entryAt, type States } from './on-disk.ts';
import type { StoreLayout } from './store-layout.ts';
import { commitChanges, finishInterrupted, isInterrupted } from './transaction.ts';

/** A folder that this process alone may change. */
export interface Store {
  root: string;
  /** Emptied when the work ends. */
  scratch: string;
  /** Makes all the changes or none. It stops if a location is no longer as it was `seen` when they were checked. */
  commit(changes: Changes, seen?: States): void;
}

export interface StoreOptions {
  /** Local edits may be discarded. */
  force: boolean;
  /** Takes progress and warnings. */
  tell(text: string): void;
}

const IGNORE_FILE = '.gitignore';

/** Waits for other runs in `root`, finishes any that was killed there, and then does `work`. */
export async function withStore<Result>(
  root: string,
  layout: StoreLayout,
  { force, tell }: StoreOptions,
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  const scratch = join(root, layout.workFolder);
  const lock = await acquireFolderLock(root, layout, tell);
  try {
    if (isInterrupted(root, layout)) {
      finishInterrupted(root, layout, force);
      tell(`An earlier ${layout.command} command was interrupted. Its changes are now complete.`);
    }
    clear(root, layout);
    mkdirSync(scratch, { recursive: true });
    if (!entryAt(join(scratch, IGNORE_FILE))) writeFileSync(join(scratch, IGNORE_FILE), '*\n');
    const commit = (changes: Changes, seen: States = new Map()) =>
      commitChanges(root, layout, lock, changes, seen);
    return await work({ root, scratch, commit });
  } finally {
    if (lock.isHeld() && !isInterrupted(root, layout)) clear(root, layout);
    lock.release();
  }
}

function clear(root: string, { workFolder, receipt, outposts = [] }: StoreLayout): void {
  const remove = (...path: string[]) =>
    rmSync(resolve(root, ...path), { recursive: true, force: true, maxRetries: 3 });
  for (const outpost of outposts)
    if (entryAt(resolve(root, outpost, workFolder))) remove(outpost, workFolder);
  const work = join(root, workFolder);
  if (!receipt || !entryAt(work)?.isDirectory() || !entryAt(join(work, receipt))?.isFile())
    return remove(work);
  for (const name of readdirSync(work)) if (name !== receipt && name !== IGNORE_FILE) remove(work, name);
}
