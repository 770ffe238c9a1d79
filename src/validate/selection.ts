import { existsSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { ContentCache } from '../cache/content-cache.ts';
import { isWithin } from '../model/paths.ts';
import { loadLibrary } from '../library/load-library.ts';
import { CONFIG_FILE } from '../model/config.ts';
import { SkillsiteError } from '../model/errors.ts';
import type { Library } from '../model/library.ts';
import type { Skill } from '../model/skill.ts';
import { MANIFEST_FILE } from '../pins/layout.ts';

/** What the paths on a command line ask for. */
export interface Selection {
  folder: string;
  library: Library;
  /** Unset when the whole library is meant. */
  skills?: Skill[];
}

const has = (folder: string, ...names: string[]) => names.some((name) => existsSync(join(folder, name)));
const isConfigured = (folder: string) => has(folder, CONFIG_FILE, MANIFEST_FILE);
const isSkill = (folder: string) => has(folder, 'SKILL.md', 'skill.md');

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

/** The folders that may be the library that holds all of `targets`, likeliest first. */
function librariesOf(targets: string[]): string[] {
  const [first = ''] = targets;
  let common = statSync(first).isDirectory() ? first : dirname(first);
  while (common !== dirname(common) && !targets.every((target) => holds(common, target))) {
    common = dirname(common);
  }
  if (isConfigured(common) || (has(common, 'skills') && !isSkill(common))) return [common];

  const line = [common];
  for (let top = common; !has(top, '.git') && top !== dirname(top);) line.push((top = dirname(top)));
  const skillsFolder = line.slice(0, -1).find((folder) => basename(folder) === 'skills');
  const candidates = [
    line.find(isConfigured),
    line.find((folder) => folder === process.cwd() && has(folder, '.git')),
    skillsFolder && dirname(skillsFolder),
    line.find(isSkill),
  ].filter((folder) => folder !== undefined);
  return [...new Set([...candidates, common])];
}

function skillsAt({ skills }: Library, location: string): Skill[] {
  const under = skills.filter(({ path }) => isWithin(location, path));
  if (under.length > 0 || isWithin('..', location)) return under;
  const around = skills.filter(({ path }) => isWithin(path, location));
  return around.filter((skill) => !around.some(({ parent }) => parent === skill));
}

function locationIn(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, '/') || '.';
}

function holds(folder: string, path: string): boolean {
  const location = locationIn(folder, path);
  return !isWithin('..', location) && !isAbsolute(location);
}
