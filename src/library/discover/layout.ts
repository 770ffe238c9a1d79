import { posix } from 'node:path';
import type { FileSource, SkippedEntry } from '../../files/file-source.ts';
import { CONFIG_FILE, type Config } from '../../model/config.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { limits } from '../../model/limits.ts';
import { isNeverPublished } from '../../model/never-published.ts';
import { ancestorsOf, isWithin, type LibraryPath } from '../../model/paths.ts';
import { formatCount } from '../../model/text.ts';
import type { BaseLayer } from '../../pins/base-layer.ts';
import { UPSTREAM_FOLDER } from '../../pins/layout.ts';
import { excludeMatcher } from '../path-matcher.ts';
import type { Declared } from '../plugins/declared.ts';
import { readAllDeclared } from '../plugins/homes.ts';
import type { JsonReader } from '../plugins/json-reader.ts';
import { findPlaces, findSkillFolders, isSkillFile, type SkillPlace } from './discovery.ts';
import { installedAmong } from './installed.ts';
import { generatedAmong, isReceived } from './received.ts';

export interface RootLayout {
  root: LibraryPath;
  places: SkillPlace[];
  /** The files that belong to no skill's folder, and the empty folders, which end with a slash. */
  leftOver: LibraryPath[];
}

/** Where a library's skills and plugins lie. It follows from the names of the files, the config, the lock and the manifests. */
export interface Layout {
  locations: ReadonlySet<LibraryPath>;
  basePlaces: SkillPlace[];
  /** Lowest layer first. */
  roots: RootLayout[];
  declared: Declared;
  /** From each plugin's folder to all that is received in it, its skills' files included, but not an inner plugin's. */
  pluginFiles: Map<LibraryPath, LibraryPath[]>;
  /** The files that authors wrote for the library, or for a plugin that it vendors: not excluded, private, installed or generated. */
  authored: ReadonlySet<LibraryPath>;
  /** The folders of the skills that lie in no root but that a manifest names. They count to the first root. */
  adopted: ReadonlySet<LibraryPath>;
  /** Each other SKILL.md that lies in no root. */
  strays: LibraryPath[];
  /** What could not be listed in the roots. */
  skipped: SkippedEntry[];
}

export async function layoutOf(
  source: FileSource,
  config: Config,
  base: BaseLayer,
  read: JsonReader,
): Promise<Layout> {
  const locations = [...source.files.keys()].filter((location) => !isIgnoredExtra(location, source, base));
  const [isExcluded, isInstalled] = [excludeMatcher(config.exclude), await installedAmong(source, read)];
  const isGenerated = generatedAmong(locations);
  const counts = (location: LibraryPath) =>
    !isWithin(UPSTREAM_FOLDER, location) && !isExcluded(location) && !isInstalled(location);
  const isOwn = (location: LibraryPath) => counts(location) && !isGenerated(location);
  const own = locations.filter(isOwn);
  const rootFolders = rootsOf(config, own);
  const rootOf = (location: LibraryPath) => rootFolders.findLast((root) => isWithin(root, location));

  const roots = rootFolders.map((root) => {
    const inRoot = own.filter((location) => rootOf(location) === root);
    const places = findPlaces(
      inRoot,
      root !== '.' || source.name === 'skills' || config.roots ? root : undefined,
    );
    const owned = new Set(places.flatMap(({ oneFile, files }) => (oneFile ? [] : files)));
    const empty = (source.emptyFolders ?? []).filter(
      (folder) => isOwn(`${folder}/`) && rootOf(folder) === root,
    );
    const leftOver = [
      ...inRoot.filter((location) => !owned.has(location)),
      ...empty.map((folder) => `${folder}/`),
    ];
    return { root, places, leftOver };
  });
  const units = new Map(base.skills.map((unit) => [unit.path, unit]));
  const inUpstream = locations.filter(
    (location) => isWithin(UPSTREAM_FOLDER, location) && !isExcluded(location),
  );
  // A skill that is vendored alone makes no plugin, whatever it holds.
  const isAlone = (location: LibraryPath) =>
    units.has(vendoredFolderOf(location)) && !units.get(vendoredFolderOf(location))?.plugin;
  const ofPlugins = inUpstream.filter((location) => !isAlone(location) && !isNeverPublished(location));
  const declared = await readAllDeclared(
    source,
    {
      own: locations.filter((location) => counts(location) && !isNeverPublished(location)),
      vendored: ofPlugins,
    },
    base,
    read,
  );
  const named = new Set(declared.plugins.flatMap(({ skillFolders }) => skillFolders));
  const outside = own.filter((location) => rootOf(location) === undefined);
  const isNamed = (location: LibraryPath) =>
    named.size > 0 && ancestorsOf(location).some((at) => named.has(at));
  const adopted = findSkillFolders(outside.filter(isNamed));
  roots[0]?.places.push(...adopted);
  const basePlaces = findSkillFolders(
    inUpstream.filter((location) => isAlone(location) || isNamed(location)),
  );
  if (roots.reduce((sum, { places }) => sum + places.length, basePlaces.length) > limits.skills) {
    const message = `The library has more than ${formatCount(limits.skills)} skills, which is the limit.`;
    throw new SkillsiteError(message, `Narrow it with "roots" or "exclude" in ${CONFIG_FILE}.`);
  }
  const places = [basePlaces, ...roots.map(({ places }) => places)].flat();
  // A link to `.env` would publish it under another name.
  const isPrivate = (location: LibraryPath) => isNeverPublished(source.files.get(location)?.realPath ?? '');
  for (const place of places) place.files = place.files.filter((at) => at === place.entry || !isPrivate(at));
  const received = locations.filter((location) => isReceived(location, source));
  const unowned = handOutExtras(places, received);
  // A site in a root may only be posing as one, to keep skills from review.
  const posing = unowned.filter((at) => counts(at) && isGenerated(at) && (rootOf(at) ?? '.') !== '.');
  return {
    locations: new Set(locations),
    basePlaces,
    roots,
    declared,
    pluginFiles: filesByPlugin(received, declared),
    authored: new Set(
      [...own, ...ofPlugins].filter((location) => !isNeverPublished(location) && !isPrivate(location)),
    ),
    adopted: new Set(adopted.map(({ location }) => location)),
    strays: [...outside.filter((location) => !isNamed(location)), ...posing].filter(isSkillFile),
    skipped: source.skipped.filter(
      ({ path }) => counts(path) && (rootOf(path) !== undefined || isNamed(path)),
    ),
  };
}

/** Gives each skill the rest of what is `received` in its folder, and returns what lies in no skill's. */
function handOutExtras(places: SkillPlace[], received: LibraryPath[]): LibraryPath[] {
  const folders = new Map(places.flatMap((place) => (place.oneFile ? [] : [[place.location, place]])));
  const owned = new Set([...folders.values()].flatMap(({ files }) => files));
  return received.filter((location) => {
    if (owned.has(location)) return false;
    const place = folders.get(ancestorsOf(location).find((folder) => folders.has(folder)) ?? '');
    if (place) (place.extras ??= []).push(location);
    return !place;
  });
}

function filesByPlugin(received: LibraryPath[], { plugins }: Declared): Layout['pluginFiles'] {
  const files = new Map(
    plugins.flatMap(({ root }) => (root === undefined ? [] : [[root, [] as LibraryPath[]]])),
  );
  if (files.size === 0) return files;
  for (const location of received) {
    files.get(ancestorsOf(location).find((folder) => files.has(folder)) ?? '')?.push(location);
  }
  return files;
}

/** `upstream/<source>/<skill or plugin>`, of any location in it. */
export const vendoredFolderOf = (location: LibraryPath) => location.split('/', 3).join('/');

/** An ignored file that someone left among the vendored ones is drift to report, but no part of the library. */
function isIgnoredExtra(location: LibraryPath, { files }: FileSource, { locked }: BaseLayer): boolean {
  const { ignored, realPath = location } = files.get(location) ?? {};
  return ignored === true && isWithin(UPSTREAM_FOLDER, realPath) && !locked.has(realPath);
}

function rootsOf(config: Config, locations: LibraryPath[]): LibraryPath[] {
  if (config.roots) {
    return [
      ...new Set(config.roots.map((root) => posix.normalize(root.replaceAll('\\', '/')).replace(/\/$/, ''))),
    ];
  }
  const isOneSkill = locations.some((location) => !location.includes('/') && isSkillFile(location));
  return !isOneSkill && locations.some((location) => location.startsWith('skills/')) ? ['skills'] : ['.'];
}
