import { posix } from 'node:path';
import type { FileSource, SkippedEntry } from '../../files/file-source.ts';
import { CONFIG_FILE, type Config } from '../../model/config.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { limits } from '../../model/limits.ts';
import { isWithin, type LibraryPath } from '../../model/paths.ts';
import { formatCount } from '../../model/text.ts';
import type { BaseLayer } from '../../pins/base-layer.ts';
import { UPSTREAM_FOLDER } from '../../pins/layout.ts';
import { pathMatcher } from '../path-matcher.ts';
import { findPlaces, findSkillFolders, isSkillFile, type SkillPlace } from './discovery.ts';

export interface RootLayout {
  root: LibraryPath;
  places: SkillPlace[];
  /** The files that belong to no skill's folder, and the empty folders, which end with a slash. */
  leftOver: LibraryPath[];
}

/** Where a library's skills lie. It follows from the names of the files, the config and the lock alone. */
export interface Layout {
  locations: ReadonlySet<LibraryPath>;
  basePlaces: SkillPlace[];
  /** Lowest layer first. */
  roots: RootLayout[];
  /** Each SKILL.md that lies in no root. */
  strays: LibraryPath[];
  /** What could not be listed in the roots. */
  skipped: SkippedEntry[];
}

export function layoutOf(source: FileSource, config: Config, base: BaseLayer): Layout {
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
    strays: own.filter((location) => isSkillFile(location) && rootOf(location) === undefined),
    skipped: source.skipped.filter(({ path }) => isOwn(path) && rootOf(path) !== undefined),
  };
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
