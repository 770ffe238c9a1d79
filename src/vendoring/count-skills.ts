import { posix } from 'node:path';
import { findSkillFolders } from '../library/discover/discovery.ts';
import { isAmongTests } from '../library/discover/fixtures.ts';
import { expectedFiles, type LockedSkill } from '../pins/lock.ts';

/** How many skills a library finds in these. One that lies inside another comes with it, and plugins may share one. */
export function countSkills(units: LockedSkill[]): number {
  const skills = units.flatMap((unit) => {
    const hashes = new Map(expectedFiles(unit).map(({ path, sha256 }) => [path, sha256]));
    return findSkillFolders([...hashes.keys()])
      .filter(({ location }) => !unit.plugin || !isAmongTests(location))
      .map(
        ({ location, entry }) => `${posix.basename(posix.join(unit.name, location))} ${hashes.get(entry)}`,
      );
  });
  return new Set(skills).size;
}
