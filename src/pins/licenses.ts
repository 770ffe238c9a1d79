// A source's licence and notice files lie side by side in its folder, and their names say which skills they cover.
import { posix } from 'node:path';
import type { FileSource } from '../files/file-source.ts';
import { readHead } from '../markdown/read-document.ts';
import type { Fact } from '../model/facts.ts';
import { isLicenseFile, isNoticeFile } from '../model/license-names.ts';
import { nearestLicense, type License, type LicenseFile, type LicensePlace } from '../model/license.ts';
import { ancestorsOf, isWithin } from '../model/paths.ts';
import type { UpstreamSource } from '../model/skill.ts';
import { slugify } from '../model/text.ts';
import { MANIFEST_FILE, skillFolder, sourceFolder, UPSTREAM_FOLDER } from './layout.ts';
import { placesInSource } from './license-places.ts';
import { expectedFiles, type LockedSkill, type LockedSource } from './lock.ts';

/** A file from a folder below the top, such as a plugin's, gets that folder's name added. */
export function vendoredLicenseName(path: string): string {
  const { dir, base, name, ext } = posix.parse(path);
  return dir ? `${name.toUpperCase()}-${slugify(dir)}${ext}` : base;
}

/** The slug of the folder that a file came from; empty for the top, where `LICENSE-MIT` may lie. */
function folderSlugOf(vendoredName: string): string {
  const stem = vendoredName.replace(/\.[a-z]+$/i, '');
  return /^[A-Z][A-Z\d.-]*?-([^A-Z.]*[\p{Ll}\p{Lo}][^A-Z.]*)$/u.exec(stem)?.[1] ?? '';
}

/** For each skill, the files of each folder above it in its source, nearest first. The last are those of the top. */
export function coverageOf(
  library: FileSource,
  locked: LockedSource,
): Pick<UpstreamSource, 'coverage' | 'pluginLicenses'> {
  function fileAt(location: string): LicenseFile[] {
    const file = library.files.get(location);
    return file ? [{ location, size: file.size }] : [];
  }
  const byFolder = new Map<string, LicenseFile[]>();
  for (const { path } of locked.licenseFiles) {
    const slug = folderSlugOf(path);
    byFolder.set(slug, [...(byFolder.get(slug) ?? []), ...fileAt(`${sourceFolder(locked.slug)}/${path}`)]);
  }
  const innerFolders = (from: string) => ancestorsOf(from).filter((folder) => slugify(folder) !== '');
  function above(from: string): LicenseFile[][] {
    // A library's own licence says nothing of what that library vendored.
    const top = isWithin(UPSTREAM_FOLDER, from) ? [] : (byFolder.get('') ?? []);
    return [...innerFolders(from).map((folder) => byFolder.get(slugify(folder)) ?? []), top];
  }
  function levelsOf(unit: LockedSkill): LicenseFile[][] {
    if (!unit.plugin) return above(unit.from);
    const own = expectedFiles(unit)
      .filter(({ path }) => !path.includes('/') && (isLicenseFile(path) || isNoticeFile(path)))
      .flatMap(({ path }) => fileAt(`${skillFolder(locked.slug, unit.name)}/${path}`));
    // A plugin at the top has brought the source's own files along.
    return [own, ...(unit.from === '.' && own.length > 0 ? [[]] : above(unit.from))];
  }
  const stated = locked.skills.flatMap(({ name, from, license, plugin: whole, pluginLicense: plugin }) => {
    if (whole && license) return [[name, { name: license, level: 0 }] as const];
    if (!plugin) return [];
    const nearer = innerFolders(from).filter(
      (folder) => folder !== plugin.folder && isWithin(plugin.folder, folder),
    );
    return [[name, { name: plugin.name, level: nearer.length }] as const];
  });
  return {
    coverage: Object.fromEntries(locked.skills.map((unit) => [unit.name, levelsOf(unit)])),
    ...(stated.length > 0 && { pluginLicenses: Object.fromEntries(stated) }),
  };
}

/** The skills of a source that have no licence, or one that may not let the library publish them. */
export async function licenseFacts(
  library: FileSource,
  source: UpstreamSource,
  locked: LockedSource,
): Promise<Fact[]> {
  const covered = { ...source, ...coverageOf(library, locked) };
  const texts = new Map<string, Promise<Uint8Array>>();
  function read(location: string): Promise<Uint8Array> {
    const text = texts.get(location) ?? library.read(location);
    texts.set(location, text);
    return text;
  }
  const facts: Fact[] = [];
  const unlicensed: string[] = [];
  for (const skill of locked.skills) {
    const { name } = skill;
    const path = skillFolder(source.slug, name);
    const [own, ...nested] = await placesWithin(library, path, skill);
    const outer = [...(own && !skill.plugin ? [own] : []), ...placesInSource(covered, name)];
    const [license, ...others] = await Promise.all(
      [outer, ...nested.map((place) => [place])].map((places) => nearestLicense(places, read)),
    );
    if (!license) unlicensed.push(name);
    const isDoubtful = (each?: License) => each !== undefined && each.standing !== 'open';
    // A skill in a plugin can be left out by itself.
    const doubtful = skill.plugin ? license : [license, ...others].find(isDoubtful);
    if (doubtful && isDoubtful(doubtful)) facts.push(restricted(path, skill.plugin?.name ?? name, doubtful));
    for (const own of skill.plugin ? others : []) {
      const folder = own && posix.dirname(own.from.location);
      if (folder && isDoubtful(own)) facts.push(restricted(folder, posix.basename(folder), own));
    }
  }
  const at = { kind: 'unlicensed', location: MANIFEST_FILE, source: source.name } as const;
  if (unlicensed.length > 0 && unlicensed.length === locked.skills.length) return [at, ...facts];
  return [...unlicensed.map((name) => ({ ...at, name, folder: skillFolder(source.slug, name) })), ...facts];
}

function restricted(folder: string, name: string, license: License): Fact {
  return {
    kind: 'license-restricted',
    location: MANIFEST_FILE,
    name,
    folder,
    isProprietary: license.standing === 'proprietary',
    statedIn: license.from.location,
  };
}

/** The skill's own place, then that of each skill nested in it. */
function placesWithin(library: FileSource, folder: string, skill: LockedSkill): Promise<LicensePlace[]> {
  const paths = expectedFiles(skill).map(({ path }) => `${folder}/${path}`);
  const present = paths.filter((location) => library.files.has(location));
  const top = `${folder}/SKILL.md`;
  const nested = present.filter((location) => location !== top && location.endsWith('/SKILL.md'));
  async function placeOf(location: string): Promise<LicensePlace> {
    const value =
      location === top
        ? skill.license
        : readHead(await library.read(location)).frontmatter.fields.get('license')?.value;
    const isBeside = (other: string) => posix.dirname(other) === posix.dirname(location);
    return {
      kind: 'skill',
      stated: typeof value === 'string' && value.trim() ? { value, location } : undefined,
      files: present.filter((other) => isLicenseFile(posix.basename(other)) && isBeside(other)),
    };
  }
  return Promise.all([top, ...nested].map(placeOf));
}
