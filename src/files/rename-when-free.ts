import { renameSync } from 'node:fs';
import { codeOf } from '../model/errors.ts';

/** A virus scanner or an indexer usually lets go of a folder within a second or two. */
const PAUSES_MS = [20, 50, 100, 200, 400, 800, 1600];

/** How Windows reports a file or folder that another program has open. */
export const isBusy = (error: unknown) => ['EPERM', 'EACCES', 'EBUSY'].includes(codeOf(error) ?? '');

/** Renames, and tries again for three seconds while the path is busy, unless `isHopeless` says that waiting cannot help. */
export function renameWhenFree(from: string, to: string, isHopeless = () => false): void {
  for (const pause of PAUSES_MS) {
    try {
      return renameSync(from, to);
    } catch (error) {
      if (!isBusy(error) || isHopeless()) throw error;
      // The pause blocks, since a signal's handler also moves folders, and cannot wait for a timer.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  renameSync(from, to);
}
