// Every path here is relative to the site's top and is not URL-encoded; `encodePath` does that.
import { isWithin } from '../model/paths.ts';
import type { Skill } from '../model/skill.ts';
import { compareText } from '../model/text.ts';
import { isInert } from './inert.ts';
import { isInstallable } from './installable.ts';

export { installProblem, isInstallable } from './installable.ts';

export const CATALOG_PATH = 'catalog.json';
export const LLMS_PATH = 'llms.txt';
export const DOWNLOADS_FOLDER = 'downloads/';
export const LEGACY_FOLDER = '.well-known/skills/';

/** The index that a client looks for beneath an install address. The site's own address is ''. */
export const indexPath = (address: string) => `${address}.well-known/agent-skills/index.json`;

/** The skill's page, which is its install address too. */
export const skillAddress = (skill: Skill) => `skills/${skill.slug}/`;

/** The collection's page, which is its install address too. */
export const collectionAddress = (collection: { name: string }) => `collections/${collection.name}/`;

/** Installs the skill with its `linkedSkills`. It exists only where there are some, and has no page. */
export const withLinksAddress = (skill: Skill) => `with-links/${skill.slug}/`;

/** The download for people and uploads, with the skill in one folder. Every skill has one. */
export const zipPath = (skill: Skill) => `${DOWNLOADS_FOLDER}${skill.slug}.zip`;

/** The archive that indexes point at, with SKILL.md at its top. */
export const archivePath = (skill: Skill) => `archives/${skill.slug}.zip`;

export const rawSkillPath = (skill: Skill) => `${skillAddress(skill)}SKILL.md`;

/** Where a file of the skill is served as it is; undefined when it is only in the archives. */
export function rawPath(skill: Skill, file: { path: string }): string | undefined {
  return isLoose(file.path) ? skillAddress(skill) + file.path : undefined;
}

/** Hosts drop dot-paths, and a folder named `index.html` would take the place of the skill's page. */
function isLoose(path: string): boolean {
  return isInert(path) && !/(^|\/)\.|^index\.html\/|[\\\p{Cc}]/iu.test(path);
}

/** The other skills that `withLinksAddress` installs: those that this one links to or names, sorted. */
export function linkedSkills(skill: Skill): Skill[] {
  if (!isInstallable(skill)) return [];
  const named = skill.relations.filter(({ kind }) => kind === 'defers-to' || kind === 'names');
  const linked = skill.files.flatMap((file) =>
    file.links.flatMap(({ target }) => ('skill' in target ? [target.skill] : [])),
  );
  // A relation means that the other skill is in the merged library, not an overridden one.
  const related = new Set(skill.relations.map((relation) => relation.skill));
  const isNested = (other: Skill) => other.parent !== undefined && isWithin(skill.path, other.path);
  return [...new Set([...named.map((relation) => relation.skill), ...linked])]
    .filter((other) => related.has(other) && !isNested(other) && isInstallable(other))
    .sort((left, right) => compareText(left.slug, right.slug));
}

/** A path as part of a URL. It is safe in a Markdown link and a shell command as well. */
export function encodePath(path: string): string {
  return encodeURIComponent(path)
    .replaceAll('%2F', '/')
    .replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}
