import type { Library } from '../../model/library.ts';
import { isWithin } from '../../model/paths.ts';
import type { Plugin } from '../../model/plugin.ts';
import type { Skill, UpstreamSource } from '../../model/skill.ts';
import { UPSTREAM_FOLDER } from '../../pins/layout.ts';
import { filesWithKeys, patchOf } from './keys.ts';
import { isOffered, isOwnRecord } from './narrow-plugins.ts';
import { narrowSources } from './narrow-sources.ts';
import { exclusionOf, insideAny, isWithheld, privacyOf } from './private-paths.ts';

/** Which skills, plugins and sources go out, and which files do not. */
export interface Choice {
  /** Overridden skills are among these too. */
  kept: Set<Skill>;
  dropped: Skill[];
  offered: Plugin[];
  upstream: UpstreamSource[];
  /** The files that a key keeps back. A plugin's are added once it is known which it would publish. */
  keys: Set<string>;
  /** Whether any file is hidden whose name and place do not say so. */
  hidesMore: boolean;
  isHidden(location: string): boolean;
}

const withOverrides = (skills: Skill[]) => skills.flatMap((skill) => [skill, ...skill.overrides]);

/** The top holds the library's own guides and readme as well, so it is no plugin's alone. */
export const ownFoldersOf = (plugins: Plugin[]) =>
  plugins.flatMap(({ root = '.' }) => (root === '.' ? [] : root));

export function choose(library: Library, keep: (skill: Skill) => boolean): Choice {
  const everySkill = withOverrides(library.skills);
  const isPrivate = privacyOf(library, everySkill);
  const passing = (test: (skill: Skill) => boolean) =>
    withOverrides(library.skills.filter(test)).filter(test);
  const isWanted = (skill: Skill) => !isWithheld(skill) && keep(skill) && !isPrivate(skill.entry.location);
  const keys = filesWithKeys(
    passing(isWanted).flatMap((skill) => [skill.files, patchOf(skill)]),
    library,
  );
  const kept = new Set(passing((skill) => isWanted(skill) && !keys.has(skill.entry.location)));
  const dropped = everySkill.filter((skill) => !kept.has(skill));
  const offered = library.plugins.filter((plugin) => isOffered(plugin, kept, library));
  const upstream = narrowSources(library, dropped, offered);

  const foldersOf = (plugins: Plugin[], sources: UpstreamSource[]) => [
    ...ownFoldersOf(plugins),
    ...sources.map(({ slug }) => `${UPSTREAM_FOLDER}/${slug}`),
  ];
  const open = new Set(foldersOf(offered, upstream));
  const closed = foldersOf(library.plugins, library.upstream).filter((folder) => !open.has(folder));
  const isInDropped = insideAny(
    [...Array.from(kept, ({ path }) => path), ...ownFoldersOf(offered)],
    [...dropped.map(({ path }) => path), ...closed],
  );
  const isExcluded = exclusionOf(library, [...kept]);
  const extras = extrasOf([...everySkill, ...library.plugins]);
  for (const { files } of everySkill.filter(({ path }) => path === '.'))
    for (const { location } of files) if (isOwnRecord(location)) extras.add(location);
  const isHidden = (location: string) =>
    keys.has(location) ||
    isPrivate(location) ||
    isInDropped(location) ||
    isExcluded(location) ||
    extras.has(location);
  return {
    kept,
    dropped,
    offered,
    upstream,
    keys,
    hidesMore: extras.size + keys.size + closed.length > 0,
    isHidden,
  };
}

/** What is only received: no author wrote it for the public. */
function extrasOf(
  owners: Record<'files' | 'received', Record<'path' | 'location', string>[]>[],
): Set<string> {
  const extras = new Set(
    owners
      .flatMap(({ files, received }) => (received.length > files.length ? received : []))
      // A skill or plugin at the top delivers the base layer too, whose licences and patches have their own pages.
      .filter(({ path, location }) => path !== location || !isWithin(UPSTREAM_FOLDER, path))
      .map(({ location }) => location),
  );
  for (const { files } of extras.size > 0 ? owners : [])
    for (const { location } of files) extras.delete(location);
  return extras;
}
