import { posix, resolve } from 'node:path';
import { SkillsiteError } from '../model/errors.ts';
import type { Files } from '../model/memory-files.ts';
import { isNeverPublished } from '../model/never-published.ts';
import { ancestorsOf, pathFrom } from '../model/paths.ts';
import type { Drift } from '../pins/drift.ts';
import { fingerprint, identical, sameContent, sameMode } from '../pins/fingerprint.ts';
import type { LockedFile } from '../pins/lock.ts';
import { entryAt, readOnDisk, requireRealFolders } from '../sources/store/on-disk.ts';
import { foldersOf, realLocation } from './agents.ts';
import { sourceName } from './files/choices.ts';
import type { InstalledSkill, InstalledSource } from './files/install-lock.ts';
import { remediesOf, type Project } from './project.ts';

export interface Placed {
  source: InstalledSource;
  skill: InstalledSkill;
  /** The links by which other agents reach this folder, as the `skills` client makes them. */
  links: string[];
}

const askedBy = (project: Project, lock: InstalledSource[]) =>
  lock.flatMap((source) =>
    foldersOf(project, source.choice.agents).flatMap((folder) =>
      source.skills.map((skill) => ({ source, skill, location: `${folder}/${skill.name}` })),
    ),
  );

/** Every skill's folder that a lock asks for, by where it really lies. Two skills cannot share one. */
export function placesOf(project: Project, lock: InstalledSource[]): Map<string, Placed> {
  const asked = askedBy(project, lock);
  const installed = new Set(
    [...asked, ...askedBy(project, project.lock), ...(project.receipt?.skills ?? [])].map(
      ({ location }) => location,
    ),
  );
  const [places, versions] = [new Map<string, Placed>(), new Map<string, Placed>()];
  for (const { source, skill, location: named } of asked) {
    // A link is followed only to a copy that an installer looks after. Any other is the user's own.
    const isLink = entryAt(resolve(project.root, named))?.isSymbolicLink();
    const real = (isLink && realLocation(project.root, named)) || named;
    const isCopy =
      installed.has(real) ||
      (project.client.skills.has(skill.name) && project.folders.includes(posix.dirname(real)));
    const location = isCopy && posix.basename(real) === skill.name ? real : named;
    const placed = places.get(location) ?? { source, skill, links: [] };
    const name = sourceName(source.choice);
    const version = versions.get(`${name}\n${skill.name}`) ?? placed;
    const other = sourceName(placed.source.choice);
    if (other !== name || !identical(version.skill.files, skill.files)) {
      throw new SkillsiteError(
        other === name
          ? `Two agents would get different skills named "${skill.name}" from ${name}.`
          : `Both ${other} and ${name} have a skill "${skill.name}", and ${location} can hold only one.`,
        `Name the skills to install without it, or first run \`${remediesOf(project).remove} ${skill.name}\`.`,
      );
    }
    if (location !== named) placed.links.push(named);
    places.set(location, placed);
    versions.set(`${name}\n${skill.name}`, version);
  }
  return places;
}

/** What lies in a skill's folder. */
export interface Survey {
  location: string;
  /** By location. A link has no fingerprint. */
  entries: Map<string, LockedFile | undefined>;
  /** By path in the skill, and without what Python compiled. */
  files: Files;
  /** The user's own settings and packages, which are no edit, and are never read, moved or deleted. */
  kept: string[];
}

const isCompiled = (location: string) => /\/__pycache__\/[^/]+\.pyc$/.test(location);
export const isUsersOwn = (path: string) => isNeverPublished(path) && !path.includes('__pycache__/');

/** `expected` are the files that the skill has or had, which are its own whatever their names. */
export function survey({ root }: Project, location: string, expected: LockedFile[]): Survey {
  requireRealFolders(root, location);
  const paths = new Set(expected.map(({ path }) => path));
  const folders = new Set([...paths].flatMap(ancestorsOf));
  const kept: string[] = [];
  const found = readOnDisk(root, location, (at) => {
    const path = pathFrom(location, at);
    const bare = path.replace(/\/$/, '');
    if (
      !isUsersOwn(path) ||
      folders.has(bare) ||
      [bare, ...ancestorsOf(bare)].some((each) => paths.has(each))
    )
      return false;
    kept.push(`${location}/${bare}`);
    return true;
  });
  return {
    location,
    entries: new Map(found.map(([at, file]) => [at, file && fingerprint(at, file)])),
    files: new Map(
      found.flatMap(([at, file]) => (file && !isCompiled(at) ? [[pathFrom(location, at), file]] : [])),
    ),
    kept,
  };
}

/** The locations of all that is none of these files. */
export function editsIn(project: Project, { location, entries }: Survey, known: LockedFile[]): string[] {
  const versions = new Map<string, LockedFile[]>();
  for (const file of known) versions.set(file.path, [...(versions.get(file.path) ?? []), file]);
  const isKnown = (actual: LockedFile) =>
    versions
      .get(pathFrom(location, actual.path))
      ?.some((file) => sameContent(actual, file) && sameMode(actual, file, project));
  return [...entries].flatMap(([at, actual]) => (actual && (isCompiled(at) || isKnown(actual)) ? [] : [at]));
}

/** How a folder differs from a skill's files. */
export function driftOf(project: Project, { location, entries }: Survey, files: LockedFile[]): Drift[] {
  const found = new Map(entries);
  if (found.has(location)) return [{ kind: 'link', location }];
  if (found.size === 0) return [{ kind: 'missing', location }];
  const drift = files.flatMap((locked): Drift[] => {
    const at = `${location}/${locked.path}`;
    const actual = found.get(at);
    if (!found.delete(at)) return [{ kind: 'missing', location: at }];
    if (!actual) return [{ kind: 'link', location: at }];
    if (!sameContent(actual, locked)) return [{ kind: 'edited', location: at }];
    return sameMode(actual, locked, project) ? [] : [{ kind: 'mode', location: at }];
  });
  const added = [...found.keys()].filter((at) => !isCompiled(at));
  return [...drift, ...added.map((at): Drift => ({ kind: 'added', location: at }))];
}
