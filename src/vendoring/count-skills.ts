import { findSkillFolders } from '../library/discover/discovery.ts';
import { expectedFiles, type LockedSkill } from '../pins/lock.ts';

/** How many skills a library finds in these: a skill that lies inside another comes with it. */
export function countSkills(skills: LockedSkill[]): number {
  return skills.flatMap((skill) => findSkillFolders(expectedFiles(skill).map(({ path }) => path))).length;
}
