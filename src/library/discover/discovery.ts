import { posix } from 'node:path';
import { isNeverPublished } from '../../model/never-published.ts';
import { ancestorsOf, isWithin, pathFrom, type LibraryPath } from '../../model/paths.ts';

/** Where a skill lies, before any of it is read. */
export interface SkillPlace {
  /** Its folder, or the file of a one-file skill. */
  location: LibraryPath;
  /** Its SKILL.md. */
  entry: LibraryPath;
  oneFile: boolean;
  /** The folder of the skill that it lies inside. */
  parent?: LibraryPath;
  /** The entry included, but not the files of nested skills. */
  files: LibraryPath[];
  /** What else an install delivers in its folder. Only a library's layout sets it. */
  extras?: LibraryPath[];
}

const RESOURCE_FOLDERS = new Set(['references', 'assets', 'scripts', 'examples', 'templates']);
const ABOUT_THE_FOLDER = /(^|\/)(README|[Rr]eadme|index|AGENTS|CLAUDE)\.md$/;

export const isSkillFile = (location: string) => /(^|\/)skill\.md$/i.test(location);

/** Where skills may lie. Loose files count in `skillsFolder`, and in any folder named `skills`. */
export function findPlaces(locations: LibraryPath[], skillsFolder?: LibraryPath): SkillPlace[] {
  const folders = findSkillFolders(locations);
  return [...folders, ...findLooseFiles(locations, skillsFolder, folders)];
}

/** Finds the skill folders among `locations`, parents first, and gives each its files. */
export function findSkillFolders(locations: LibraryPath[]): SkillPlace[] {
  const entries = new Map<string, string>();
  for (const location of locations.filter(isSkillFile)) {
    const folder = posix.dirname(location);
    if (!entries.has(folder) || posix.basename(location) === 'SKILL.md') entries.set(folder, location);
  }

  const places = new Map<string, SkillPlace>();
  const ownerOf = (path: string) => ancestorsOf(path).find((folder) => places.has(folder));
  for (const [path, entry] of [...entries].sort(([left], [right]) => depthOf(left) - depthOf(right))) {
    const parent = ownerOf(path);
    const between = parent === undefined ? [] : pathFrom(parent, path).split('/');
    if (between.some((folder) => RESOURCE_FOLDERS.has(folder))) continue;
    places.set(path, { location: path, entry, oneFile: false, parent, files: [] });
  }
  for (const location of locations) {
    const place = places.get(ownerOf(location) ?? '');
    if (place && !isNeverPublished(pathFrom(place.location, location))) place.files.push(location);
  }
  return [...places.values()];
}

/** Markdown files directly in a skills folder. Each is a skill if it has a description. */
function findLooseFiles(
  locations: LibraryPath[],
  skillsFolder: LibraryPath | undefined,
  folders: SkillPlace[],
): SkillPlace[] {
  const owned = new Set(folders.flatMap((place) => place.files));
  const isInSkillsFolder = (folder: string) => folder === skillsFolder || posix.basename(folder) === 'skills';
  return locations
    .filter((location) => /\.md$/i.test(location) && isInSkillsFolder(posix.dirname(location)))
    .filter((location) => !owned.has(location) && !ABOUT_THE_FOLDER.test(location))
    .map((location) => ({ location, entry: location, oneFile: true, files: [location] }));
}

/** The folders between the root and the skill, less those that only say "skills". */
export function groupOf(path: string, root: string): string {
  if (path === root || !isWithin(root, path)) return '';
  const folders = pathFrom(root, path).split('/').slice(0, -1);
  return folders.filter((folder) => folder !== 'skills').join('/');
}

const depthOf = (path: string) => ancestorsOf(path).length;
