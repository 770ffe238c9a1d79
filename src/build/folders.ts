import { existsSync, readdirSync, rmdirSync, unlinkSync } from 'node:fs';
import { rmdir } from 'node:fs/promises';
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

/** Removes each file that `isKept` refuses, and the folders that this empties. False if `top` is one of them. */
export function prune(top: string, isKept: (path: string) => boolean, prefix = ''): boolean {
  let holdsAny = false;
  for (const entry of readdirSync(`${top}/${prefix}`, { withFileTypes: true })) {
    const path = prefix + entry.name;
    const isFolder = entry.isDirectory();
    if (isFolder ? prune(top, isKept, `${path}/`) : isKept(path)) holdsAny = true;
    else (isFolder ? rmdirSync : unlinkSync)(`${top}/${path}`);
  }
  return holdsAny;
}

/**
 * Freeing a folder can wait for the disk, and a site has thousands, so those of one depth go at once. `rmSync` takes
 * them in turn, and `rm` costs twice the processor time.
 */
export async function removeTree(top: string): Promise<void> {
  const levels: string[][] = [];
  for (let folders = [top]; folders.length > 0; folders = folders.flatMap(removeFilesIn))
    levels.unshift(folders);
  for (const folders of levels) await Promise.all(folders.map((folder) => rmdir(folder)));
}

/** Gives the folders that are left in it. */
function removeFilesIn(folder: string): string[] {
  const folders = [];
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) folders.push(path);
    else unlinkSync(path);
  }
  return folders;
}
