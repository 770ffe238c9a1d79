// A file of no skill may still decide the findings of others, so a check that is handed it must look at those.
import { APPROVALS_FILE } from '../model/capability.ts';
import { CONFIG_FILE } from '../model/config.ts';
import type { Library } from '../model/library.ts';
import { isWithin, type LibraryPath } from '../model/paths.ts';
import type { Plugin } from '../model/plugin.ts';
import { RETIRED_FILE } from '../model/retired.ts';
import type { Skill } from '../model/skill.ts';
import { LOCK_FILE, MANIFEST_FILE, UPSTREAM_FOLDER } from '../pins/layout.ts';

export interface Reach {
  skills: Skill[];
  /** The files whose findings count too. */
  files: LibraryPath[];
  /** The given files that are part of nothing. */
  passedOver: LibraryPath[];
}

const SETTINGS = [CONFIG_FILE, APPROVALS_FILE, RETIRED_FILE, MANIFEST_FILE, LOCK_FILE];

/** A plugin's file stands for that plugin, and a file of settings for the whole library. */
export function reachOf(library: Library, skills: Skill[], files: LibraryPath[]): Reach {
  const settings = [...SETTINGS, ...library.marketplaces.map(({ location }) => location)];
  const isSetting = (file: LibraryPath) => settings.includes(file) || isWithin(UPSTREAM_FOLDER, file);
  const plugins = library.plugins.filter((plugin) => files.some((file) => isPartOf(plugin, file)));
  const isUnlisted = (file: LibraryPath) => library.unlisted.some(({ path }) => isWithin(path, file));
  const passedOver = files.filter(
    (file) => !isSetting(file) && !isUnlisted(file) && !plugins.some((plugin) => isPartOf(plugin, file)),
  );
  if (files.some(isSetting))
    return { skills: library.skills, files: [...files, ...settings, ...library.locations], passedOver };
  const parts = plugins.flatMap((plugin) => [...plugin.files, ...plugin.declarations]);
  return {
    skills: [...new Set([...skills, ...plugins.flatMap((plugin) => plugin.skills)])],
    files: [...files, ...parts.map(({ location }) => location)],
    passedOver,
  };
}

function isPartOf({ root, files }: Plugin, file: LibraryPath): boolean {
  // The folder takes in a deleted file. A plugin at the top shares it with the repository's other files.
  if (root !== '.') return root !== undefined && isWithin(root, file);
  return files.some(({ location, kind }) => location === file && kind !== 'other' && kind !== 'readme');
}
