export const MANIFEST_FILE = 'upstream.json';
export const LOCK_FILE = 'upstream.lock.json';
export const UPSTREAM_FOLDER = 'upstream';

export const sourceFolder = (slug: string) => `${UPSTREAM_FOLDER}/${slug}`;
export const skillFolder = (slug: string, skill: string) => `${sourceFolder(slug)}/${skill}`;
export const patchFile = (slug: string, skill: string) => `${skillFolder(slug, skill)}.patch`;

export function isLicenseFile(name: string): boolean {
  return /^((un)?licen[cs]e|copying)(-[\w.-]+|\.(md|txt|rst|markdown|lesser))?$/i.test(name);
}
