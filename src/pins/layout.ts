import { slugify } from '../model/text.ts';

export const MANIFEST_FILE = 'upstream.json';
export const LOCK_FILE = 'upstream.lock.json';
export const UPSTREAM_FOLDER = 'upstream';

export const sourceFolder = (slug: string) => `${UPSTREAM_FOLDER}/${slug}`;
export const skillFolder = (slug: string, skill: string) => `${sourceFolder(slug)}/${skill}`;
export const patchFile = (slug: string, skill: string) => `${skillFolder(slug, skill)}.patch`;

/** A whole plugin is vendored as a skill is, under this name. */
export const pluginFolderName = (plugin: string) => `${slugify(plugin).slice(0, 64)}.plugin`;

/** What vendoring replaces as a whole: the folder of a skill, a plugin or a marketplace, a patch or a licence file. */
export function unitOf(location: string): string {
  return location.split('/').slice(0, 3).join('/');
}
