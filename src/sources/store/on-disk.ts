import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ancestorsOf } from '../../model/paths.ts';
import type { MemoryFile } from '../../model/memory-files.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { isFinderLitter } from '../../pins/drift.ts';

export const entryAt = (path: string) => lstatSync(path, { throwIfNoEntry: false });

/**
 * All that replacing `location` would destroy, even what the library ignores, by location.
 * A link is never followed, and has no content.
 */
export function readOnDisk(root: string, location: string): [string, MemoryFile | undefined][] {
  const path = join(root, location);
  const entry = entryAt(path);
  if (!entry || isFinderLitter(location)) return [];
  if (entry.isDirectory())
    return readdirSync(path).flatMap((name) => readOnDisk(root, `${location}/${name}`));
  return [
    [
      location,
      entry.isFile() ? { bytes: readFileSync(path), executable: (entry.mode & 0o100) !== 0 } : undefined,
    ],
  ];
}

/** Writing through a link would change files somewhere else. */
export function requireRealFolders(root: string, location: string): void {
  for (const folder of ancestorsOf(location).slice(0, -1).reverse()) {
    if (entryAt(join(root, folder))?.isDirectory() === false) {
      throw new SkillsiteError(
        `${folder} is a link or a file, where a folder is needed.`,
        'Move it out of the way.',
      );
    }
  }
}

export function readIfPresent(root: string, location: string): Buffer | undefined {
  return existsSync(join(root, location)) ? readFileSync(join(root, location)) : undefined;
}
