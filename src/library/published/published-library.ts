import type { Library } from '../../model/library.ts';
import type { Retirement } from '../../model/retired.ts';
import type { Skill } from '../../model/skill.ts';
import { narrowPlugins } from './narrow-plugins.ts';
import { narrowSkills } from './narrow-skills.ts';
import { exclusionOf, insideAny, isDoubted, isWithheld, privacyOf } from './private-paths.ts';

declare const published: unique symbol;

/** The library as the public sees it. Only this reaches a page, archive, index or MCP answer. */
export interface PublishedLibrary extends Library {
  /** No other module can name this key, so a plain library cannot pass for a published one. */
  readonly [published]: true;
  /** Whether a location of the whole library is kept from the public. */
  isHidden(location: string): boolean;
  /** The files of published skills that are left out, since they really lie in an internal skill or are excluded. */
  withheld: string[];
  /** Each SKILL.md whose skill is left out only because it may be internal. For the owner, never for a page. */
  doubted(): string[];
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
  const isPrivate = privacyOf(library, everySkill);
  const isKept = (skill: Skill) => !isWithheld(skill) && keep(skill) && !isPrivate(skill.entry.location);
  const kept = library.skills.filter(isKept).flatMap((skill) => [skill, ...skill.overrides.filter(isKept)]);
  const keptSet = new Set(kept);
  const isInDropped = insideAny(
    kept.map(({ path }) => path),
    everySkill.filter((skill) => !keptSet.has(skill)).map(({ path }) => path),
  );
  const isLeftOut = exclusionOf(library, kept);
  const extras = extrasOf([...everySkill, ...library.plugins]);
  const isHidden = (location: string) =>
    isPrivate(location) || isInDropped(location) || isLeftOut(location) || extras.has(location);

  const withheld = kept.flatMap(({ files }) => files.map(({ location }) => location)).filter(isHidden);
  const isWhole = kept.length === everySkill.length && withheld.length === 0 && extras.size === 0;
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
    withheld,
    doubted: () => everySkill.filter(isDoubted).map(({ entry }) => entry.location),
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

/** What is only received: no author wrote it for the public. */
function extrasOf(owners: Record<'files' | 'received', { location: string }[]>[]): Set<string> {
  const fuller = owners.filter(({ files, received }) => received.length > files.length);
  const extras = new Set(fuller.flatMap(({ received }) => received.map(({ location }) => location)));
  for (const { files } of extras.size > 0 ? owners : [])
    for (const { location } of files) extras.delete(location);
  return extras;
}

/** An entry must not give away the name of a skill that is left out. */
function withoutSuccessors(retired: Retirement[], everySkill: Skill[], kept: Skill[]): Retirement[] {
  const hidden = new Set(everySkill.map(({ name }) => name));
  for (const { name } of [...kept, ...retired]) hidden.delete(name);
  return retired.map((entry) =>
    hidden.has(entry.replacedBy ?? '') ? { ...entry, replacedBy: undefined } : entry,
  );
}
