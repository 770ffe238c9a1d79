import { existsSync, lstatSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { ancestorsOf } from '../../model/paths.ts';
import type { MemoryFile } from '../../model/memory-files.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { sha256 } from '../../model/hashes.ts';
import { isFinderLitter } from '../../pins/drift.ts';
import { fingerprint } from '../../pins/fingerprint.ts';
import type { LockedFile } from '../../pins/lock.ts';

export const entryAt = (path: string) => lstatSync(path, { throwIfNoEntry: false });

/**
 * All that replacing `location` would destroy, even what the library ignores, by location.
 * A link is never followed, and has no content. What `passesOver` is given ends in a slash if it is a folder.
 */
export function readOnDisk(
  root: string,
  location: string,
  passesOver?: (location: string) => boolean,
): [string, MemoryFile | undefined][] {
  const path = resolve(root, location);
  const entry = entryAt(path);
  if (!entry || isFinderLitter(location) || passesOver?.(entry.isDirectory() ? `${location}/` : location))
    return [];
  if (entry.isDirectory())
    return readdirSync(path).flatMap((name) => readOnDisk(root, `${location}/${name}`, passesOver));
  return [
    [
      location,
      entry.isFile() ? { bytes: readFileSync(path), executable: (entry.mode & 0o100) !== 0 } : undefined,
    ],
  ];
}

/** For each location, a hash of all that lay there. */
export type States = Map<string, string>;

export const stateOf = (found: [string, LockedFile | undefined][]) =>
  sha256(JSON.stringify(found.map(([location, file]) => file ?? location)));

/** `name` is the location that it had before it was moved. */
export function stateAt(root: string, location: string, name = location): string {
  return stateOf(
    readOnDisk(root, location).map(([at, file]) => {
      const named = posix.join(name, `.${at.slice(location.length)}`);
      return [named, file && fingerprint(named, file)];
    }),
  );
}

export function removeEmptyFolders(root: string, folders: string[]): void {
  for (const folder of folders.toSorted().reverse()) {
    const path = resolve(root, folder);
    const names = entryAt(path)?.isDirectory() && readdirSync(path);
    if (!names || !names.every(isFinderLitter)) continue;
    for (const name of names) rmSync(join(path, name));
    rmdirSync(path);
  }
}

/** Writing through a link would change files somewhere else. */
export function requireRealFolders(root: string, location: string): void {
  for (const folder of ancestorsOf(location).slice(0, -1).reverse()) {
    if (entryAt(resolve(root, folder))?.isDirectory() === false) {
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
