import pMap from 'p-map';
import type { FileSource } from '../files/file-source.ts';
import { isWithin } from '../model/paths.ts';
import { limits } from '../model/limits.ts';
import { compareText } from '../model/text.ts';
import { fingerprint, fingerprints, sameContent, sameMode } from './fingerprint.ts';
import { patchFile, skillFolder, sourceFolder, UPSTREAM_FOLDER } from './layout.ts';
import { expectedFiles, type LockedFile, type LockedSource } from './lock.ts';
import { marketplacesOf } from './marketplaces.ts';

/** Bounds the files that are in memory together. */
const FILES_AT_ONCE = 500;

/** One way in which `upstream/` differs from the lock. `link` is also anything else that is no plain file. */
export interface Drift {
  kind: 'edited' | 'mode' | 'missing' | 'added' | 'link';
  location: string;
}

/** Everything that the lock puts under `upstream/`, by its location in the library. */
export function lockedLocations(lock: LockedSource[]): Map<string, LockedFile> {
  const locations = new Map<string, LockedFile>();
  for (const source of lock) {
    const { slug, licenseFiles, skills } = source;
    for (const file of [...licenseFiles, ...fingerprints(marketplacesOf(source))])
      locations.set(`${sourceFolder(slug)}/${file.path}`, file);
    for (const skill of skills) {
      for (const file of expectedFiles(skill))
        locations.set(`${skillFolder(slug, skill.name)}/${file.path}`, file);
      const path = patchFile(slug, skill.name);
      if (skill.patch) locations.set(path, { path, mode: '644', sha256: skill.patch.sha256 });
    }
  }
  return locations;
}

/** The Finder leaves these in any folder that it shows. */
export const isFinderLitter = (path: string) => /(^|\/)\.DS_Store$/.test(path);

export async function findDrift(library: FileSource, lock: LockedSource[]): Promise<Drift[]> {
  const expected = lockedLocations(lock);
  const found = new Map<string, Drift['kind'] | undefined>();
  for (const { path } of library.skipped) if (isWithin(UPSTREAM_FOLDER, path)) found.set(path, 'link');

  async function compare(location: string): Promise<Drift['kind'] | undefined> {
    const [entry, locked] = [library.files.get(location), expected.get(location)];
    if (!entry || entry.realPath) return 'link';
    if (!locked) return 'added';
    if (entry.size > 2 * limits.fileBytes) return 'edited';
    const actual = fingerprint(location, {
      bytes: await library.read(location),
      executable: entry.executable,
    });
    if (!sameContent(actual, locked)) return 'edited';
    return sameMode(actual, locked, library) ? undefined : 'mode';
  }

  const present = [...library.files.keys()].filter(
    (path) => isWithin(UPSTREAM_FOLDER, path) && !isFinderLitter(path),
  );
  await pMap(present, async (path) => found.set(path, await compare(path)), { concurrency: FILES_AT_ONCE });
  for (const location of expected.keys()) if (!found.has(location)) found.set(location, 'missing');
  return [...found]
    .flatMap(([location, kind]) => (kind ? [{ kind, location }] : []))
    .sort((left, right) => compareText(left.location, right.location));
}
