import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isTracked } from '../git/staged-tree.ts';
import {
  holds,
  librariesAround,
  librariesOf,
  libraryAbove,
  locationIn,
} from '../library/discover/find-library.ts';
import type { OpenOptions } from '../library/open-library.ts';
import { CONFIG_FILE } from '../model/config.ts';
import { SkillsiteError } from '../model/errors.ts';
import type { Library } from '../model/library.ts';
import { isWithin, type AbsolutePath, type LibraryPath } from '../model/paths.ts';
import { pickSkill, skillNamed } from '../model/skill-lookup.ts';
import type { Skill } from '../model/skill.ts';
import { findingsIn } from './validate.ts';

const isUnapproved = ({ rule }: { rule: string }) => rule === 'capability-unapproved';

/** What the names and paths on a command line ask for. */
export interface Selection {
  folder: string;
  library: Library;
  /** Unset when the whole library is meant. */
  skills?: Skill[];
  /** The files that belong to no skill. */
  passedOver?: LibraryPath[];
}

export type Loader = (folder: string, options: OpenOptions) => Promise<Library>;

interface Argument {
  typed: string;
  path: AbsolutePath;
  /** A file or folder that only git still has counts as a file. A `name` is neither. */
  kind: 'file' | 'folder' | 'name';
}

/** A skill is checked within its library, so that the config applies and links to its siblings resolve. */
export async function select(typed: string[], given: string | undefined, load: Loader): Promise<Selection> {
  const inner = await selectNearest(typed, given, load);
  const folder = libraryAbove(inner.folder);
  if (!folder) return inner;
  const library = await load(folder, { allowEmpty: true, lazy: true });
  const top = realpathSync(inner.folder);
  const inOuter = (location: LibraryPath) =>
    locationIn(folder, join(top, inner.library.realPathOf(location)));
  const entries = new Set((inner.skills ?? inner.library.skills).map(({ entry }) => inOuter(entry.location)));
  const skills = library.skills.filter(({ entry }) => entries.has(library.realPathOf(entry.location)));
  // A manifest stands for its whole plugin.
  const manifests = inner.library.plugins.flatMap(({ declarations }) =>
    declarations.map(({ location }) => location),
  );
  const passedOver = (inner.passedOver ?? manifests).map(inOuter);
  const hasPlugin = library.plugins.some(
    ({ root = '.' }) => root !== '.' && passedOver.some((file) => isWithin(root, file)),
  );
  const unlisted = library.unlisted
    .map(({ received }) => received.map(({ location }) => location))
    .filter((files) => files.some((file) => entries.has(file)))
    .flat();
  const isGated =
    unlisted.length > 0 && findingsIn(library, { skills: [], files: unlisted }).some(isUnapproved);
  // A folder that the library above leaves out, such as a fixture, is a library of its own once it has passed the gate.
  return skills.length > 0 || hasPlugin || isGated
    ? { folder, library, skills, passedOver: [...passedOver, ...unlisted] }
    : inner;
}

async function selectNearest(typed: string[], given: string | undefined, load: Loader): Promise<Selection> {
  const args = await Promise.all(typed.map((text) => argumentOf(text, given)));
  const folders = foldersFor(args, given);
  const needed = args.filter(mustBeFound);
  let fallback: Selection | undefined;
  for (const folder of folders) {
    const isWhole = args.length === 0 || args.some(({ path, kind }) => kind === 'folder' && path === folder);
    const mayBeEmpty =
      folder !== folders.at(-1) || (args.length > 0 && args.every(({ kind }) => kind !== 'folder'));
    const library = await load(folder, { allowEmpty: mayBeEmpty, lazy: !isWhole });
    if (isWhole) return { folder, library };

    const found = new Map(args.map((arg) => [arg, skillsFor(arg, folder, library)]));
    const strays = args.filter((arg) => found.get(arg)?.length === 0);
    const wrong = strays.find(({ kind }) => kind !== 'file');
    if (wrong && !fallback && folder === folders.at(-1)) refuse(wrong, folder, library);
    if (wrong) continue;
    const skills = [...new Set([...found.values()].flat())];
    const selection = {
      folder,
      library,
      skills,
      passedOver: strays.map(({ path }) => locationIn(folder, path)),
    };
    if (!strays.some((arg) => needed.includes(arg))) return selection;
    fallback ??= selection;
  }
  return fallback as Selection;
}

/** The library's folder, where the arguments plainly ask for the whole of it. */
export async function wholeLibraryAt(
  typed: string[],
  given: string | undefined,
): Promise<string | undefined> {
  const args = await Promise.all(typed.map((text) => argumentOf(text, given)));
  const [folder, another] = foldersFor(args, given);
  return folder &&
    !another &&
    !libraryAbove(folder) &&
    args.every(({ path, kind }) => kind === 'folder' && path === folder)
    ? folder
    : undefined;
}

async function argumentOf(typed: string, library = '.'): Promise<Argument> {
  const found = [resolve(typed), resolve(library, typed)].filter((candidate) => existsSync(candidate));
  const path = found.find((candidate) => holds(resolve(library), candidate)) ?? found[0];
  // git lists a submodule as it does a file.
  const isFolder = (path: string) =>
    statSync(path).isDirectory() && !(isSubmodule(path) && !holdsSkills(path));
  if (path) return { typed, path, kind: isFolder(path) ? 'folder' : 'file' };
  return { typed, path: resolve(typed), kind: (await isTracked('.', typed)) ? 'file' : 'name' };
}

const isSubmodule = (path: string) =>
  holds(process.cwd(), path) &&
  path !== process.cwd() &&
  statSync(join(path, '.git'), { throwIfNoEntry: false })?.isFile();
const holdsSkills = (path: string) =>
  ['SKILL.md', 'skills', CONFIG_FILE].some((name) => existsSync(join(path, name)));

/** False for a file that plainly lies in no skill, which says nothing of where the library is. */
function mustBeFound({ path, kind }: Argument): boolean {
  if (kind !== 'file' || /[/\\]skills[/\\][^/\\]+\.md$/.test(path)) return true;
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, 'SKILL.md')) || existsSync(join(folder, 'skill.md'))) return true;
  }
  return false;
}

/** The folders that may be the library, likeliest first. */
function foldersFor(args: Argument[], given: string | undefined): string[] {
  if (given !== undefined || args.length === 0) return [resolve(given ?? '.')];
  const present = args.filter(({ path }) => existsSync(path));
  const telling = present.filter(mustBeFound);
  const paths = (
    telling.length > 0 ? telling : present.filter(({ path }) => !holds(process.cwd(), path))
  ).map(({ path }) => path);
  if (paths.length > 0) return librariesOf(paths);
  return [...new Set([...librariesAround(process.cwd(), [process.cwd()]), process.cwd()])];
}

function skillsFor({ typed, path, kind }: Argument, folder: string, library: Library): Skill[] {
  const there = kind === 'name' ? [] : skillsAt(library, locationIn(folder, path));
  if (there.length > 0 || kind === 'file') return there;
  const named = pickSkill(library.skills, typed);
  return named ? [named] : [];
}

function skillsAt({ skills }: Library, location: string): Skill[] {
  const under = skills.filter(({ path }) => isWithin(location, path));
  if (under.length > 0 || isWithin('..', location)) return under;
  const around = skills.filter(({ path }) => isWithin(path, location));
  return around.filter((skill) => !around.some(({ parent }) => parent === skill));
}

function refuse({ typed, path, kind }: Argument, folder: string, { skills }: Library): never {
  if (kind === 'folder') {
    throw new SkillsiteError(
      `${path} is not one of the skills of ${folder}.`,
      `Give a skill's name, its folder, one of its files, or a folder of skills. Check "roots" and "exclude" in ${CONFIG_FILE}.`,
    );
  }
  const hint = "Give a skill's name, or the folder of a library or of a skill.";
  if (!/[/\\.]/.test(typed) && skills.length > 0) skillNamed(skills, typed, hint);
  throw new SkillsiteError(`${path} does not exist.`, hint);
}
