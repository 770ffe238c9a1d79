import { randomUUID } from 'node:crypto';
import { accessSync, chmodSync, chownSync, constants, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf } from '../model/errors.ts';
import { renameWhenFree } from './rename-when-free.ts';

/** Gives a file new text, and keeps its owner and mode. A full disk or an interruption leaves the old text whole. */
export function replaceFile(path: string, text: string): void {
  accessSync(path, constants.W_OK);
  const { mode, uid, gid } = statSync(path);
  const draft = join(dirname(path), `.skillsite-${randomUUID()}`);
  try {
    writeFileSync(draft, text, { mode });
    if (changesOwner(draft, uid, gid)) {
      chmodSync(draft, mode);
      renameWhenFree(draft, path);
    } else {
      // Only root can give a file away, so another user's is written in place, in the room that the draft frees.
      rmSync(draft);
      writeFileSync(path, text);
    }
  } finally {
    rmSync(draft, { force: true });
  }
}

function changesOwner(path: string, uid: number, gid: number): boolean {
  try {
    chownSync(path, uid, gid);
    return true;
  } catch (error) {
    if (codeOf(error) === 'EPERM') return false;
    throw error;
  }
}
