import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ContentCache } from '../cache/content-cache.ts';
import { isWithin } from '../model/paths.ts';
import { holds, librariesOf, locationIn } from '../library/discover/find-library.ts';
import { loadLibrary } from '../library/load-library.ts';
import { CONFIG_FILE } from '../model/config.ts';
import { SkillsiteError } from '../model/errors.ts';
import type { Library } from '../model/library.ts';
import type { Skill } from '../model/skill.ts';

/** What the paths on a command line ask for. */
export interface Selection {
  folder: string;
  library: Library;
  /** Unset when the whole library is meant. */
  skills?: Skill[];
}

/** A skill is checked within its library, so that the config applies and links to its siblings resolve. */
export async function select(
  paths: string[],
  given: string | undefined,
  cacheOf: (folder: string) => ContentCache,
): Promise<Selection> {
  const { targets, folders } = placesOf(paths, given);
  let stray = targets[0];
  for (const folder of folders) {
    const isWhole = targets.length === 0 || targets.includes(folder);
    const library = await loadLibrary(folder, {
      allowEmpty: folder !== folders.at(-1),
      cache: cacheOf(folder),
      lazy: !isWhole,
    });
    if (isWhole) return { folder, library };
    const found = targets.map((target) => skillsAt(library, locationIn(folder, target)));
    stray = targets[found.findIndex((skills) => skills.length === 0)];
    if (stray === undefined) return { folder, library, skills: [...new Set(found.flat())] };
  }
  throw new SkillsiteError(
    `${stray} is not one of the skills of ${folders.at(-1)}.`,
    `Give a skill's folder, one of its files, or a folder of skills. Check "roots" and "exclude" in ${CONFIG_FILE}.`,
  );
}

/** The library's folder, where the paths plainly ask for the whole of it. */
export function wholeLibraryAt(paths: string[], given: string | undefined): string | undefined {
  const { targets, folders } = placesOf(paths, given);
  const [folder] = folders;
  return folders.length === 1 && targets.every((target) => target === folder) ? folder : undefined;
}

function placesOf(paths: string[], given: string | undefined) {
  const targets = paths.map((path) => existing(path, given));
  const folders =
    given !== undefined || targets.length === 0 ? [resolve(given ?? '.')] : librariesOf(targets);
  return { targets, folders };
}

function existing(path: string, library = '.'): string {
  const found = [resolve(path), resolve(library, path)].filter((candidate) => existsSync(candidate));
  const target = found.find((candidate) => holds(resolve(library), candidate)) ?? found[0];
  if (target) return target;
  throw new SkillsiteError(`${resolve(path)} does not exist.`, 'Give the folder of a library or of a skill.');
}

function skillsAt({ skills }: Library, location: string): Skill[] {
  const under = skills.filter(({ path }) => isWithin(location, path));
  if (under.length > 0 || isWithin('..', location)) return under;
  const around = skills.filter(({ path }) => isWithin(path, location));
  return around.filter((skill) => !around.some(({ parent }) => parent === skill));
}
