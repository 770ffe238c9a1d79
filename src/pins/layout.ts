export const MANIFEST_FILE = 'upstream.json';
export const LOCK_FILE = 'upstream.lock.json';
export const UPSTREAM_FOLDER = 'upstream';

export const sourceFolder = (slug: string) => `${UPSTREAM_FOLDER}/${slug}`;
export const skillFolder = (slug: string, skill: string) => `${sourceFolder(slug)}/${skill}`;
export const patchFile = (slug: string, skill: string) => `${skillFolder(slug, skill)}.patch`;

/** What vendoring replaces as a whole: a skill's folder, a patch or a licence file. */
export function unitOf(location: string): string {
  return location.split('/').slice(0, 3).join('/');
}
