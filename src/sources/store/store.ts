import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Changes } from './changes.ts';
import { acquireFolderLock } from './folder-lock.ts';
import type { StoreLayout } from './store-layout.ts';
import { commitChanges, finishInterrupted, isInterrupted } from './transaction.ts';

/** A folder that this process alone may change. */
export interface Store {
  root: string;
  /** Removed when the work ends. */
  scratch: string;
  /** Makes all the changes or none. */
  commit(changes: Changes): void;
}

export interface StoreOptions {
  /** Local edits may be discarded. */
  force: boolean;
  /** Takes progress and warnings. */
  tell(text: string): void;
}

/** Waits for other runs in `root`, finishes any that was killed there, and then does `work`. */
export async function withStore<Result>(
  root: string,
  layout: StoreLayout,
  { force, tell }: StoreOptions,
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  const scratch = join(root, layout.workFolder);
  const clear = () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  const lock = await acquireFolderLock(root, layout, tell);
  try {
    if (isInterrupted(root, layout)) {
      finishInterrupted(root, layout, force);
      tell(`An earlier ${layout.command} command was interrupted. Its changes are now complete.`);
    }
    clear();
    mkdirSync(scratch);
    writeFileSync(join(scratch, '.gitignore'), '*\n');
    return await work({ root, scratch, commit: (changes) => commitChanges(root, layout, changes, lock) });
  } finally {
    if (lock.isHeld() && !isInterrupted(root, layout)) clear();
    lock.release();
  }
}
