import { existsSync, renameSync } from 'node:fs';
import { codeOf, SkillsiteError } from '../model/errors.ts';

/** A virus scanner or an indexer usually lets go of a folder within a second or two. */
const PAUSES_MS = [20, 50, 100, 200, 400, 800, 1600];

/** False where there is nothing to move, or a site is in the way. `out` is the folder that messages name. */
export function moveFolder(from: string, to: string, out: string): boolean {
  for (const pause of [...PAUSES_MS, 0]) {
    try {
      renameSync(from, to);
      return true;
    } catch (error) {
      const code = codeOf(error) ?? '';
      if (['ENOENT', 'ENOTEMPTY', 'EEXIST'].includes(code)) return false;
      if (code === 'EXDEV') break;
      if (!['EPERM', 'EACCES', 'EBUSY'].includes(code)) throw error;
      // Windows reports both a busy folder and a folder in the way as EPERM.
      if (existsSync(to)) return false;
      // The pause blocks, since a signal's handler also moves folders, and cannot wait for a timer.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  throw new SkillsiteError(
    `${out} is in use, is protected or is a mount point, so it cannot be replaced.`,
    'Close any server, terminal or file browser that has it open, and build again. Or give --out a folder inside it.',
  );
}
