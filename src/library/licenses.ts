import { posix } from 'node:path';
import { oncePer } from '../model/lazy.ts';
import type { Library } from '../model/library.ts';
import { isLicenseFile, isNoticeFile } from '../model/license-names.ts';
import { filesToPassOn, type LicenseFile, type LicensePlace } from '../model/license.ts';
import { ancestorsOf, isWithin, type LibraryPath } from '../model/paths.ts';
import { pluginsOf, type Plugin } from '../model/plugin.ts';
import type { Skill } from '../model/skill.ts';
import { placesInSource, vendoredNameOf } from '../pins/license-places.ts';

const isLegalFile = (name: string) => isLicenseFile(name) || isNoticeFile(name);

/** Where a skill's licence may be given, nearest first. The library's own says nothing of a vendored skill. */
export function licensePlaces(library: Library, skill: Skill): LicensePlace[] {
  const own = lineOf(skill).map((each): LicensePlace => {
    const stated = each.license ? { value: each.license, location: each.entry.location } : undefined;
    const files = legalFilesOf(each).map(({ location }) => location);
    return { kind: each === skill ? 'skill' : 'folder', stated, files };
  });
  if (skill.vendored) return [...own, ...placesInSource(skill.vendored.source, vendoredNameOf(skill.path))];
  const { path } = lineOf(skill).at(-1) ?? skill;
  // A plugin that only borrows a skill from elsewhere in the library does not license it.
  const plugin = pluginsOf(skill, library).find(({ root }) => root !== undefined && isWithin(root, path));
  const folders = plugin?.root === path ? [path, ...ancestorsOf(path)] : ancestorsOf(path);
  return [...own, ...placesAt(library, folders, plugin)];
}

/** A remote plugin has only what its entry says. */
export function pluginLicensePlaces(library: Library, plugin: Plugin): LicensePlace[] {
  const { root } = plugin;
  if (root === undefined) return [{ kind: 'plugin', stated: statedBy(plugin), files: [] }];
  if (plugin.vendored) return placesInSource(plugin.vendored.source, vendoredNameOf(root));
  return placesAt(library, [root, ...ancestorsOf(root)], plugin);
}

/** The licence and notice files outside a vendored skill's folder that a copy of it must take along. */
export function inheritedLicenseFiles(skill: Skill): LicenseFile[] {
  if (!skill.vendored) return [];
  const own = legalFilesOf(skill);
  const inSource = skill.vendored.source.coverage[vendoredNameOf(skill.path)] ?? [];
  return filesToPassOn([...lineOf(skill).map(legalFilesOf), ...inSource]).filter(
    (file) => !own.includes(file),
  );
}

function lineOf(skill: Skill): Skill[] {
  return skill.parent ? [skill, ...lineOf(skill.parent)] : [skill];
}

function legalFilesOf({ files }: Skill): LicenseFile[] {
  return files.filter(({ path }) => isLegalFile(path));
}

function placesAt(library: Library, folders: LibraryPath[], plugin?: Plugin): LicensePlace[] {
  return folders.map((folder) => {
    const files = legalFilesByFolder(library.locations).get(folder) ?? [];
    if (folder === plugin?.root) return { kind: 'plugin', stated: statedBy(plugin), files };
    return { kind: folder === '.' ? 'library' : 'folder', files };
  });
}

function statedBy({ license, declarations }: Plugin): LicensePlace['stated'] {
  const declaration = declarations.find(({ kind }) => kind === 'manifest') ?? declarations[0];
  return license && declaration ? { value: license, location: declaration.location } : undefined;
}

const legalFilesByFolder = oncePer((locations: Library['locations']) => {
  const folders = new Map<LibraryPath, LibraryPath[]>();
  for (const location of locations) {
    if (!isLegalFile(posix.basename(location))) continue;
    const folder = posix.dirname(location);
    folders.set(folder, [...(folders.get(folder) ?? []), location]);
  }
  return folders;
});
