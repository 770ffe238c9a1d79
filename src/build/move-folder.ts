import { existsSync } from 'node:fs';
import { isBusy, renameWhenFree } from '../files/rename-when-free.ts';
import { codeOf, SkillsiteError } from '../model/errors.ts';

/** False where there is nothing to move, or a site is in the way. `out` is the folder that messages name. */
export function moveFolder(from: string, to: string, out: string): boolean {
  // Windows reports both a busy folder and a folder in the way as EPERM.
  const isInTheWay = () => existsSync(to);
  try {
    renameWhenFree(from, to, isInTheWay);
    return true;
  } catch (error) {
    const code = codeOf(error) ?? '';
    if (['ENOENT', 'ENOTEMPTY', 'EEXIST'].includes(code) || (isBusy(error) && isInTheWay())) return false;
    if (code !== 'EXDEV' && !isBusy(error)) throw error;
  }
  throw new SkillsiteError(
    `${out} is in use, is protected or is a mount point, so it cannot be replaced.`,
    'Close any server, terminal or file browser that has it open, and build again. Or give --out a folder inside it.',
  );
}
