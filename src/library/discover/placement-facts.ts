import { posix } from 'node:path';
import type { FileSource, SkippedEntry } from '../../files/file-source.ts';
import { refTo, type Fact } from '../../model/facts.ts';
import { ancestorsOf, isWithin } from '../../model/paths.ts';
import type { Skill } from '../../model/skill.ts';
import { isSkillFile } from './discovery.ts';

export function skippedFacts(skipped: SkippedEntry[], skills: Skill[]): Fact[] {
  const byFolder = new Map(skills.map((skill) => [skill.path, skill]));
  return skipped.map(({ path, reason }) => {
    const skill = ancestorsOf(path).flatMap((folder) => byFolder.get(folder) ?? [])[0];
    return { kind: 'skipped', reason, location: path, skill: skill && refTo(skill) };
  });
}

/**
 * Folders that hold no skill, directly under a root or under a folder named `skills` that has some.
 * In `locations`, a folder with nothing in it ends with a slash.
 */
export function emptyFolderFacts(locations: string[], root: string, skills: Skill[]): Fact[] {
  const skillPaths = new Set(skills.map((skill) => skill.path));
  const holdsSkill = new Set(skills.flatMap((skill) => ancestorsOf(skill.entry.location)));
  const isSkillsFolder = (folder: string) =>
    folder === root ? root !== '.' : posix.basename(folder) === 'skills' && holdsSkill.has(folder);
  const facts = new Map<string, Fact>();
  for (const location of locations) {
    const above = ancestorsOf(location);
    const folder = above.findLast(
      (folder) => !holdsSkill.has(folder) && folder !== root && isWithin(root, folder),
    );
    if (folder === undefined || facts.has(folder) || !isSkillsFolder(posix.dirname(folder))) continue;
    if (above.some((outer) => skillPaths.has(outer))) continue;
    facts.set(folder, { kind: 'empty-folder', location: location.replace(/\/$/, ''), folder });
  }
  return [...facts.values()];
}

export function outsideRootsFacts(
  outside: string[],
  roots: string[],
  source: FileSource,
  skills: Skill[],
): Fact[] {
  const realPathOf = (location: string) => source.files.get(location)?.realPath ?? location;
  const loaded = new Set(skills.flatMap((skill) => skill.files.map((file) => realPathOf(file.location))));
  const strays = outside.filter((location) => isSkillFile(location) && !loaded.has(realPathOf(location)));
  return strays
    .slice(0, 1)
    .map((location) => ({ kind: 'outside-roots', location, count: strays.length, roots }));
}
