import { posix } from 'node:path';
import type { Library } from '../../model/library.ts';
import { isMediaName } from '../../model/media.ts';
import { isNeverPublished } from '../../model/never-published.ts';
import { ancestorsOf, isWithin } from '../../model/paths.ts';
import type { Skill } from '../../model/skill.ts';
import { isSkillFile } from '../discover/discovery.ts';
import { excludeMatcher } from '../path-matcher.ts';
import { internalMarkOf, isUndecoded } from '../read/internal-mark.ts';

type PathTest = (path: string) => boolean;

/** Internal, or for all we know internal. */
export const isWithheld = ({ internal, entry }: Skill) => internal || isUndecoded(entry.document);

export const isDoubted = (skill: Skill) =>
  isWithheld(skill) && internalMarkOf(skill.entry.document) !== 'clear';

/** Tells whether a file is private, by its location or by where it really lies. All in a private skill's folder is. */
export function privacyOf(library: Library, skills: Skill[]): PathTest {
  const entries = [
    ...skills.filter(isWithheld).map(({ entry }) => entry.location),
    ...library.facts.filter(({ kind }) => kind === 'private-folder').map(({ location }) => location),
  ];
  const folders = entries
    .flatMap((entry) => [entry, library.realPathOf(entry)])
    .map((entry) => (isSkillFile(entry) ? posix.dirname(entry) : entry));
  const isInPrivate = insideAny([], folders);
  const isPrivate = (path: string) => isNeverPublished(path) || isInPrivate(path);
  return (location) => {
    const real = library.realPathOf(location);
    return isPrivate(location) || (real !== location && isPrivate(real));
  };
}

/** The names of the skills that are internal or that git ignores. A SKILL.md that only cannot be decoded is neither. */
export function privateSkillNames({ facts, locations, roots }: Library, skills: Skill[]): string[] {
  // An ignored `.claude/skills` often holds old copies of the library's own skills.
  const isLocalCopy = (entry: string) =>
    entry.startsWith('.') &&
    !locations.has(entry) &&
    !roots.some((root) => root !== '.' && isWithin(root, entry));
  const folders = facts.flatMap(({ kind, location }) =>
    kind === 'private-folder' && !isLocalCopy(location) ? posix.dirname(location) : [],
  );
  const isInPrivate = insideAny([], folders);
  return [
    ...folders.map((folder) => posix.basename(folder)),
    ...skills
      .filter((skill) => skill.internal || isInPrivate(skill.path))
      .flatMap(({ name, folderName }) => [name, folderName]),
  ];
}

/** Tells whether `exclude` leaves a file out of the site's own folders and pictures, or out of the place that a link to it lies in. */
export function exclusionOf(library: Library, kept: Skill[]): PathTest {
  if (library.config.exclude.length === 0) return () => false;
  const isExcluded = excludeMatcher(library.config.exclude);
  const logos = [library.config.logo, library.config.logoDark].map((path) => path && posix.normalize(path));
  // A skill that is linked into a root is wanted there, even if the folder that holds it is excluded.
  const linked = kept
    .filter(({ entry }) => entry.realPath !== undefined)
    .map(({ entry }) => library.realPathOf(entry.location));
  const isInLinked = insideAny(
    [],
    linked.map((entry) => (isSkillFile(entry) ? posix.dirname(entry) : entry)),
  );
  return (location) => {
    const real = library.realPathOf(location);
    const isShowable = /^(public|guides)\/|\.svg$/i.test(location) || isMediaName(location);
    if (isShowable && isExcluded(location) && !logos.includes(location)) return true;
    return real !== location && isExcluded(real) && !isInLinked(real);
  };
}

/** Tells whether the nearest of all these folders around a path is a chosen one. The chosen win a folder that is both. */
export function insideAny(others: string[], chosen: string[]): PathTest {
  if (chosen.length === 0) return () => false;
  const isChosen = new Map(others.map((folder) => [folder, false]));
  for (const folder of chosen) isChosen.set(folder, true);
  return (path) => {
    // A vendored skill's patch lies beside its folder.
    const places = [path, path.replace(/\.patch$/, ''), ...ancestorsOf(path)];
    return isChosen.get(places.find((place) => isChosen.has(place)) ?? '') === true;
  };
}
