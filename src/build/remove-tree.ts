import { readdirSync, unlinkSync } from 'node:fs';
import { rmdir } from 'node:fs/promises';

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
