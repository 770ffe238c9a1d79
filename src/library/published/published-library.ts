import { once, remembered } from '../../model/lazy.ts';
import type { Library } from '../../model/library.ts';
import { isCredentialFile } from '../../model/never-published.ts';
import { isWithin } from '../../model/paths.ts';
import type { Skill } from '../../model/skill.ts';
import { UPSTREAM_FOLDER } from '../../pins/layout.ts';
import { filesWithKeys, patchOf } from './keys.ts';
import { isOffered, isOwnRecord, narrowPlugin, permittedFiles } from './narrow-plugins.ts';
import { narrowSkills } from './narrow-skills.ts';
import { narrowSources } from './narrow-sources.ts';
import { nameFinder, narrowConfig, narrowRetired, oldNamesOfHidden } from './private-names.ts';
import {
  exclusionOf,
  insideAny,
  isDoubted,
  isWithheld,
  privacyOf,
  privateSkillNames,
} from './private-paths.ts';
import { publicValue } from './without-credentials.ts';

declare const published: unique symbol;

/** The library as the public sees it. Only this reaches a page, archive, index or MCP answer. */
export interface PublishedLibrary extends Library {
  /** No other module can name this key, so a plain library cannot pass for a published one. */
  readonly [published]: true;
  /** Whether a location of the whole library is kept from the public. */
  isHidden(location: string): boolean;
  /** Whether a text names a private skill, or a plugin or source that has only those. Ask before copying from a manifest. */
  namesPrivate(text: string): boolean;
  /** The locations that are left out, by cause. They are for the owner, and never for a page. */
  leftOut(): LeftOut;
}

export interface LeftOut {
  /** Files that would be published but for a real-looking key. */
  keys: string[];
  /** Files of published skills and plugins that are named like credentials. */
  credentials: string[];
  /** Files of published skills that really lie in an internal skill or are excluded. */
  withheld: string[];
  /** Each SKILL.md whose skill is left out only because it may be internal. */
  doubted: string[];
  /** Files in a plugin's folder that no rule lets it publish. */
  untracked: string[];
  unused: string[];
  /** Settings that are published with variables in place of their credentials. */
  rewritten: string[];
}

type Located = { location: string };
const locationsOf = (files: Located[]) => files.map(({ location }) => location);
const whole = remembered((library: Library) => narrow(library, () => true), new WeakMap());

/**
 * Leaves out internal skills, those that `keep` refuses, every link to them, and each file that no rule lets out. A
 * file is judged by its real path as well as its location, so a symbolic link publishes nothing that is private.
 */
export function publishedLibrary(library: Library, keep?: (skill: Skill) => boolean): PublishedLibrary {
  return keep ? narrow(library, keep) : whole(library);
}

function narrow(library: Library, keep: (skill: Skill) => boolean): PublishedLibrary {
  const withOverrides = (skills: Skill[]) => skills.flatMap((skill) => [skill, ...skill.overrides]);
  const everySkill = withOverrides(library.skills);
  const isPrivate = privacyOf(library, everySkill);
  const isWanted = (skill: Skill) => !isWithheld(skill) && keep(skill) && !isPrivate(skill.entry.location);
  const wanted = withOverrides(library.skills.filter(isWanted)).filter(isWanted);
  const keys = filesWithKeys(
    wanted.flatMap((skill) => [skill.files, patchOf(skill)]),
    library,
  );
  const isKept = (skill: Skill) => isWanted(skill) && !keys.has(skill.entry.location);
  const kept = new Set(withOverrides(library.skills.filter(isKept)).filter(isKept));
  const dropped = everySkill.filter((skill) => !kept.has(skill));

  const offered = library.plugins.filter((plugin) => isOffered(plugin, kept, library));
  const upstream = narrowSources(library, dropped, offered);
  const droppedPlugins = library.plugins.filter((plugin) => !offered.includes(plugin));
  const droppedSources = library.upstream.filter(
    ({ slug }) => !upstream.some((source) => source.slug === slug),
  );
  const isInDropped = insideAny(
    [
      ...Array.from(kept, ({ path }) => path),
      ...offered.flatMap(({ root = '.' }) => (root === '.' ? [] : root)),
    ],
    [
      ...dropped.map(({ path }) => path),
      // The top holds the library's own guides and readme as well.
      ...droppedPlugins.flatMap(({ root = '.' }) =>
        root === '.' || offered.some((other) => other.root === root) ? [] : root,
      ),
      ...droppedSources.map(({ slug }) => `${UPSTREAM_FOLDER}/${slug}`),
    ],
  );
  const isExcluded = exclusionOf(library, [...kept]);
  const extras = extrasOf([...everySkill, ...library.plugins]);
  const isHidden = (location: string) =>
    keys.has(location) ||
    isPrivate(location) ||
    isInDropped(location) ||
    isExcluded(location) ||
    extras.has(location);
  const isShown = ({ location }: Located) => !isHidden(location);

  const hiddenFiles = [...kept].flatMap(({ files }) => files.filter((file) => !isShown(file)));
  const isSameSources = upstream.every((source, index) => source === library.upstream[index]);
  const isWhole =
    dropped.length + hiddenFiles.length + extras.size + keys.size + droppedPlugins.length === 0 &&
    isSameSources;
  const skills = isWhole ? library.skills : narrowSkills(library, [...kept], upstream, isHidden);
  const byPath = new Map(skills.map((skill) => [skill.path, skill]));
  const permitted = new Map(
    offered.map((plugin) => {
      const shown = plugin.skills.flatMap(({ path }) => byPath.get(path) ?? []);
      return [plugin, permittedFiles({ ...plugin, skills: shown }, library, isShown)];
    }),
  );
  for (const location of filesWithKeys([...permitted.values()], library)) keys.add(location);

  const shownNames = [
    ...[...kept].flatMap(({ name, slug }) => [name, slug]),
    ...[...offered, ...upstream].map(({ name }) => name),
  ];
  const hiddenNames = privateSkillNames(library, everySkill);
  const namesPrivate = nameFinder(
    [
      ...hiddenNames,
      ...oldNamesOfHidden(library, [...hiddenNames, ...dropped.map(({ slug }) => slug)], shownNames),
      ...[...droppedPlugins, ...droppedSources].map(({ name }) => name),
      ...library.upstream.flatMap(({ origin }) =>
        upstream.some((source) => source.origin === origin) ? [] : origin,
      ),
    ],
    shownNames,
  );
  const plugins = Array.from(permitted, ([plugin, files]) =>
    narrowPlugin(plugin, files, byPath, upstream, { isHidden, namesPrivate }),
  );
  const digests = new Map(
    offered.flatMap(({ files }) => files).map(({ location, digest }) => [location, digest]),
  );
  const rewritten = new Map(
    plugins.flatMap(({ files }) =>
      files.flatMap((file) =>
        file.digest === digests.get(file.location) ? [] : [[file.location, file.text]],
      ),
    ),
  );

  function leftOut(): LeftOut {
    const allowed = new Set(locationsOf([...permitted.values()].flat()));
    const refused = [
      ...new Map(offered.flatMap(({ files }) => files).map((file) => [file.location, file])).values(),
    ].filter((file) => !allowed.has(file.location) && isShown(file) && !isOwnRecord(file.location));
    const folders = [
      ...Array.from(kept, ({ path }) => path),
      ...offered.flatMap(({ root = '.' }) => (root === '.' ? [] : root)),
    ];
    return {
      keys: [...keys].sort(),
      credentials: [...library.locations].filter(
        (at) => isCredentialFile(at) && folders.some((folder) => isWithin(folder, at)),
      ),
      withheld: locationsOf(hiddenFiles).filter((location) => !keys.has(location)),
      doubted: everySkill.filter(isDoubted).map(({ entry }) => entry.location),
      untracked: locationsOf(refused.filter(({ tracking }) => tracking === 'untracked')),
      unused: locationsOf(refused.filter(({ tracking }) => tracking !== 'untracked')),
      rewritten: [...rewritten.keys()],
    };
  }

  const locations = once(() => new Set([...library.locations].filter((location) => !isHidden(location))));
  const result: Omit<PublishedLibrary, typeof published> = {
    ...library,
    config: narrowConfig(library, skills, namesPrivate),
    skills,
    upstream,
    plugins,
    marketplaces: publicValue(library.marketplaces),
    retired: narrowRetired(library.retired, namesPrivate),
    groupings: library.groupings.map(({ description, ...grouping }) =>
      description && !namesPrivate(description) ? { ...grouping, description } : grouping,
    ),
    // Findings are made from the whole library, and then withheld by `publishableFindings`.
    facts: [],
    isHidden,
    namesPrivate,
    leftOut: once(leftOut),
    get locations() {
      return locations();
    },
    async read(location) {
      if (isHidden(location)) throw new Error(`${location} is not published.`);
      const text = rewritten.get(location);
      return text === undefined ? library.read(location) : Buffer.from(text);
    },
  };
  return result as PublishedLibrary;
}

/** What is only received: no author wrote it for the public. */
function extrasOf(owners: Record<'files' | 'received', (Located & { path: string })[]>[]): Set<string> {
  const fuller = owners.filter(({ files, received }) => received.length > files.length);
  // A skill or plugin at the top delivers the base layer too, whose licences and patches have their own pages.
  const isOfBase = ({ path, location }: Located & { path: string }) =>
    path === location && isWithin(UPSTREAM_FOLDER, path);
  const extras = new Set(
    fuller.flatMap(({ received }) => locationsOf(received.filter((file) => !isOfBase(file)))),
  );
  for (const { files } of extras.size > 0 ? owners : [])
    for (const { location } of files) extras.delete(location);
  return extras;
}
