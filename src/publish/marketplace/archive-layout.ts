import { posix } from 'node:path';
import { licensePlaces, pluginLicensePlaces } from '../../library/licenses.ts';
import { filesToPassOn, type LicensePlace } from '../../model/license.ts';
import { ancestorsOf, isWithin, pathFrom } from '../../model/paths.ts';
import type { PluginFile } from '../../model/plugin.ts';
import type { Skill } from '../../model/skill.ts';
import { compareText, slugDispenser } from '../../model/text.ts';
import { bundledFiles, fitsInZip, licensesBeside, type BundledFile } from '../../library/published/bundle.ts';
import type { PublishedLibrary } from '../../library/published/published-library.ts';
import type { Offer } from './offers.ts';

export const MANIFEST_PATH = '.claude-plugin/plugin.json';

export interface ArchiveLayout {
  /** Sorted by path. The manifest is not among them. */
  files: BundledFile[];
  /** The folder of each skill. */
  skillFolders: string[];
}

/** Where each file goes in a plugin's archive. A plugin's own files keep their places, so its paths still hold. */
export function archiveLayout(library: PublishedLibrary, { plugin, skills }: Offer): ArchiveLayout {
  const files = new Map<string, BundledFile>();
  function add(folder: string, more: BundledFile[]): void {
    for (const { path: inner, location, size, executable } of more.filter(fitsInZip)) {
      const path = posix.join(folder, inner);
      if (!files.has(path) && path !== MANIFEST_PATH) files.set(path, { path, location, size, executable });
    }
  }
  function placeInPlugin(skill: Skill): string | undefined {
    const folder = plugin?.skillFolders[skill.path];
    if (plugin?.root === undefined || folder === undefined || skill.oneFile) return undefined;
    return isWithin(plugin.root, folder) ? pathFrom(plugin.root, folder) || '.' : undefined;
  }

  // The hooks of an entry with no manifest take the place of the usual file. In a manifest they would add to it.
  const hasOwnHooks =
    plugin?.definition.hooks !== undefined &&
    plugin.declarations
      .filter(({ format }) => format === 'claude')
      .map(({ kind }) => kind)
      .join() === 'entry';
  const isReplaced = ({ kind, path }: PluginFile) =>
    kind === 'manifest' || (hasOwnHooks && path === 'hooks/hooks.json');
  add('.', plugin?.files.filter((file) => !isReplaced(file)) ?? []);
  const unique = slugDispenser();
  for (const place of skills.map(placeInPlugin)) if (place) unique(place);
  const folders = new Map<Skill, string>();
  for (const skill of skills.toSorted((left, right) => left.path.length - right.path.length)) {
    const { parent } = skill;
    const outer = parent && !skill.oneFile ? folders.get(parent) : undefined;
    if (parent && outer !== undefined) {
      folders.set(skill, posix.join(outer, pathFrom(parent.path, skill.path)));
      continue;
    }
    const place = placeInPlugin(skill);
    const folder = place ?? unique(`skills/${/^[\w-]+$/.test(skill.name) ? skill.name : skill.slug}`);
    const own = bundledFiles(skill);
    folders.set(skill, folder);
    add(folder, own);
    // Skills from different places may have different licences, so each takes its own along.
    if (!plugin && !skill.vendored) add(folder, licensesFor(own, licensePlaces(library, skill)));
  }
  if (plugin) add('.', licensesFor([...files.values()], pluginLicensePlaces(library, plugin)));
  return {
    files: [...files.values()].sort((left, right) => compareText(left.path, right.path)),
    skillFolders: [...folders.values()].sort(compareText),
  };
}

function licensesFor(files: BundledFile[], places: LicensePlace[]): BundledFile[] {
  const present = new Set(files.map(({ location }) => location));
  // Their sizes are not known here, and are too small to bear on the archive's limit.
  const levels = places.map((place) => place.files.map((location) => ({ location, size: 0 })));
  return licensesBeside(
    files,
    filesToPassOn(levels).filter(({ location }) => !present.has(location)),
  );
}

/** Every file and folder of the archive. */
export function pathsIn({ files }: ArchiveLayout): Set<string> {
  return new Set(files.flatMap(({ path }) => [path, ...ancestorsOf(path)]));
}
