import { posix } from 'node:path';
import type { Library } from '../../model/library.ts';
import { isNeverPublished } from '../../model/never-published.ts';
import { ancestorsOf } from '../../model/paths.ts';
import type { Retirement } from '../../model/retired.ts';
import type { Skill } from '../../model/skill.ts';
import { narrowPlugins } from './narrow-plugins.ts';
import { narrowSkills } from './narrow-skills.ts';

declare const published: unique symbol;

/** The library as the public sees it. Only this reaches a page, archive, index or MCP answer. */
export interface PublishedLibrary extends Library {
  /** No other module can name this key, so a plain library cannot pass for a published one. */
  readonly [published]: true;
  /** Whether a location of the whole library is kept from the public. */
  isHidden(location: string): boolean;
  /** The files of published skills that are left out, since they are links into an internal skill. */
  withheld: string[];
}

/**
 * Leaves out internal skills, those that `keep` refuses, every link to them, and files such as `.env`. A file is
 * judged by its real path as well as its location, so a symbolic link publishes nothing that is private.
 */
export function publishedLibrary(
  library: Library,
  keep: (skill: Skill) => boolean = () => true,
): PublishedLibrary {
  const everySkill = library.skills.flatMap((skill) => [skill, ...skill.overrides]);
  const isInternal = insideAny(everySkill, (skill) => skill.internal, realFoldersOf);
  const isKept = (skill: Skill) =>
    !skill.internal && keep(skill) && !isInternal(library.realPathOf(skill.entry.location));
  const kept = library.skills.filter(isKept).flatMap((skill) => [skill, ...skill.overrides.filter(isKept)]);
  const keptSet = new Set(kept);
  const isInDropped = insideAny(
    everySkill,
    (skill) => !keptSet.has(skill),
    (skill) => [skill.path],
  );

  function isHidden(location: string): boolean {
    const real = library.realPathOf(location);
    if (isNeverPublished(location) || isInDropped(location) || isInternal(real)) return true;
    return real !== location && isNeverPublished(real);
  }

  const isWhole = kept.length === everySkill.length;
  const narrowed = isWhole ? library : narrowSkills(library, kept, isHidden);
  let locations: Set<string> | undefined;
  const result: Omit<PublishedLibrary, typeof published> = {
    ...library,
    skills: narrowed.skills,
    upstream: narrowed.upstream,
    plugins: narrowPlugins(library.plugins, narrowed.skills, isHidden),
    retired: withoutSuccessors(library.retired, everySkill, kept),
    // Findings are made from the whole library, and then withheld by `publishableFindings`.
    facts: [],
    isHidden,
    withheld: isWhole
      ? []
      : kept.flatMap(({ files }) => files.map(({ location }) => location)).filter(isHidden),
    get locations() {
      return (locations ??= new Set([...library.locations].filter((location) => !isHidden(location))));
    },
    async read(location) {
      if (isHidden(location)) throw new Error(`${location} is not published.`);
      return library.read(location);
    },
  };
  return result as PublishedLibrary;
}

/** An entry must not give away the name of a skill that is left out. */
function withoutSuccessors(retired: Retirement[], everySkill: Skill[], kept: Skill[]): Retirement[] {
  const hidden = new Set(everySkill.map(({ name }) => name));
  for (const { name } of [...kept, ...retired]) hidden.delete(name);
  return retired.map((entry) =>
    hidden.has(entry.replacedBy ?? '') ? { ...entry, replacedBy: undefined } : entry,
  );
}

/** Tells whether the nearest skill around a path is one of those that `isChosen` picks. */
function insideAny(
  skills: Skill[],
  isChosen: (skill: Skill) => boolean,
  foldersOf: (skill: Skill) => string[],
): (path: string) => boolean {
  const chosen = skills.filter(isChosen);
  if (chosen.length === 0) return () => false;
  // The chosen come last, so that they win a folder which two skills claim.
  const owners = new Map(
    [...skills, ...chosen].flatMap((skill) =>
      foldersOf(skill).map((folder) => [folder, isChosen(skill)] as const),
    ),
  );
  return (path) => {
    // A vendored skill's patch lies beside its folder.
    const owner = [path, path.replace(/\.patch$/, ''), ...ancestorsOf(path)].find((place) =>
      owners.has(place),
    );
    return owner !== undefined && owners.get(owner) === true;
  };
}

/** An internal skill that is reached through a link is private where it really lies, too. */
function realFoldersOf({ path, internal, oneFile, entry: { realPath } }: Skill): string[] {
  if (!internal || realPath === undefined) return [path];
  return [path, oneFile || !/(^|\/)skill\.md$/i.test(realPath) ? realPath : posix.dirname(realPath)];
}
