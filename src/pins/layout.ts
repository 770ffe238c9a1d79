export const MANIFEST_FILE = 'upstream.json';
export const LOCK_FILE = 'upstream.lock.json';
export const UPSTREAM_FOLDER = 'upstream';

export const sourceFolder = (slug: string) => `${UPSTREAM_FOLDER}/${slug}`;
export const skillFolder = (slug: string, skill: string) => `${sourceFolder(slug)}/${skill}`;
export const patchFile = (slug: string, skill: string) => `${skillFolder(slug, skill)}.patch`;

/** Such as `LICENSE`, `Licence.txt`, `COPYING.LESSER` or `LICENSE-MIT`, but not `license-checker.md`. */
export function isLicenseFile(name: string): boolean {
  return (
    /^((un)?licen[cs]e|copying)(\.(md|txt|rst|markdown|lesser))?$/i.test(name) ||
    /^(LICEN[CS]E|COPYING)[-.][^/]+$/.test(name)
  );
}

/** What vendoring replaces as a whole: a skill's folder, a patch or a licence file. */
export function unitOf(location: string): string {
  return location.split('/').slice(0, 3).join('/');
}
