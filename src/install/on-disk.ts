import { SkillsiteError } from '../model/errors.ts';
import type { Files, MemoryFile } from '../model/memory-files.ts';
import { pathFrom } from '../model/paths.ts';
import type { Drift } from '../pins/drift.ts';
import { fingerprint, sameContent, sameMode } from '../pins/fingerprint.ts';
import { readOnDisk, requireRealFolders } from '../sources/store/on-disk.ts';
import { foldersOf } from './agents.ts';
import type { InstalledSkill, InstalledSource } from './files/install-lock.ts';
import { remediesOf, type Project } from './project.ts';

export interface Placed {
  source: InstalledSource;
  skill: InstalledSkill;
}

/** Every skill's folder that a lock asks for, by location. Two skills cannot share one. */
export function placesOf(project: Project, lock: InstalledSource[]): Map<string, Placed> {
  const places = new Map<string, Placed>();
  for (const source of lock) {
    for (const folder of foldersOf(project, source.choice.agents)) {
      for (const skill of source.skills) {
        const location = `${folder}/${skill.name}`;
        const other = places.get(location)?.source.choice.source;
        if (other) {
          throw new SkillsiteError(
            `Both ${other} and ${source.choice.source} have a skill "${skill.name}", and ${location} can hold only one.`,
            `Name the skills to install without it, or first run \`${remediesOf(project).remove} ${skill.name}\`.`,
          );
        }
        places.set(location, { source, skill });
      }
    }
  }
  return places;
}

/** What running a skill's scripts leaves in its folder. It can be made again, so it is no edit. */
export const isGenerated = (location: string) => /\/(__pycache__|node_modules)\//.test(location);

/** How the folder at `location` differs from the skill. */
export function driftAt(project: Project, location: string, skill: InstalledSkill): Drift[] {
  requireRealFolders(project.root, location);
  const found = new Map(readOnDisk(project.root, location));
  if (found.has(location)) return [{ kind: 'link', location }];
  if (found.size === 0) return [{ kind: 'missing', location }];
  const drift = skill.files.flatMap((locked): Drift[] => {
    const at = `${location}/${locked.path}`;
    const file = found.get(at);
    if (!found.delete(at)) return [{ kind: 'missing', location: at }];
    if (!file) return [{ kind: 'link', location: at }];
    const actual = fingerprint(at, file);
    if (!sameContent(actual, locked)) return [{ kind: 'edited', location: at }];
    return sameMode(actual, locked, project) ? [] : [{ kind: 'mode', location: at }];
  });
  const added = [...found.keys()].filter((at) => !isGenerated(at));
  return [...drift, ...added.map((at): Drift => ({ kind: 'added', location: at }))];
}

/** The plain files of an installed skill, by their paths in it. */
export function filesAt({ root }: Project, location: string): Files {
  requireRealFolders(root, location);
  const isOwn = (entry: [string, MemoryFile | undefined]): entry is [string, MemoryFile] =>
    entry[1] !== undefined && entry[0] !== location && !isGenerated(entry[0]);
  return new Map(
    readOnDisk(root, location)
      .filter(isOwn)
      .map(([at, file]) => [pathFrom(location, at), file]),
  );
}
