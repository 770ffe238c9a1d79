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
import { pathMatcher } from '../path-matcher.ts';
import { readDeclared, type Declared } from '../plugins/declared.ts';
import type { JsonReader } from '../plugins/json-reader.ts';
import { findPlaces, findSkillFolders, isSkillFile, type SkillPlace } from './discovery.ts';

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
  /** From each plugin's folder to the files in it, its skills' included, but not those of an inner plugin. */
  pluginFiles: Map<LibraryPath, LibraryPath[]>;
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
  const isExcluded = pathMatcher(config.exclude);
  const isOwn = (location: LibraryPath) => !isWithin(UPSTREAM_FOLDER, location) && !isExcluded(location);
  const locations = [...source.files.keys()].filter((location) => !isIgnoredExtra(location, source, base));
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
    const empty = (source.emptyFolders ?? []).filter((folder) => isOwn(folder) && rootOf(folder) === root);
    const leftOver = [
      ...inRoot.filter((location) => !owned.has(location)),
      ...empty.map((folder) => `${folder}/`),
    ];
    return { root, places, leftOver };
  });
  const declared = await readDeclared(
    source,
    own.filter((location) => !isNeverPublished(location)),
    read,
  );
  const named = new Set(declared.plugins.flatMap(({ skillFolders }) => skillFolders));
  const outside = own.filter((location) => rootOf(location) === undefined);
  const isNamed = (location: LibraryPath) =>
    named.size > 0 && ancestorsOf(location).some((at) => named.has(at));
  const adopted = findSkillFolders(outside.filter(isNamed));
  roots[0]?.places.push(...adopted);
  const vendored = new Set(base.skills.map(({ path }) => path));
  const basePlaces = findSkillFolders(
    locations.filter((location) => vendored.has(vendoredFolderOf(location)) && !isExcluded(location)),
  );
  if (roots.reduce((sum, { places }) => sum + places.length, basePlaces.length) > limits.skills) {
    const message = `The library has more than ${formatCount(limits.skills)} skills, which is the limit.`;
    throw new SkillsiteError(message, `Narrow it with "roots" or "exclude" in ${CONFIG_FILE}.`);
  }
  return {
    locations: new Set(locations),
    basePlaces,
    roots,
    declared,
    pluginFiles: filesByPlugin(own, declared),
    adopted: new Set(adopted.map(({ location }) => location)),
    strays: outside.filter((location) => isSkillFile(location) && !isNamed(location)),
    skipped: source.skipped.filter(
      ({ path }) => isOwn(path) && (rootOf(path) !== undefined || isNamed(path)),
    ),
  };
}

function filesByPlugin(own: LibraryPath[], { plugins }: Declared): Layout['pluginFiles'] {
  const files = new Map(
    plugins.flatMap(({ root }) => (root === undefined ? [] : [[root, [] as LibraryPath[]]])),
  );
  if (files.size === 0) return files;
  for (const location of own.filter((location) => !isNeverPublished(location))) {
    files.get(ancestorsOf(location).find((folder) => files.has(folder)) ?? '')?.push(location);
  }
  return files;
}

/** `upstream/<source>/<skill>`, of any location in it. */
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
