import { existsSync, lstatSync, readdirSync, readlinkSync, type Dirent } from 'node:fs';
import { dirname, isAbsolute, join, posix, relative, sep } from 'node:path';
import type { IsIgnored } from '../git/ignored.ts';
import type { TrackingOf } from '../git/tracked.ts';
import { limits } from '../model/limits.ts';
import { ancestorsOf, isWithin, type AbsolutePath } from '../model/paths.ts';
import { nextRevision, SITE_MARKER, type FileEntry, type SkippedEntry } from './file-source.ts';

/** What a walk of a folder found, with links not followed yet. */
export interface Listing {
  files: Map<string, FileEntry>;
  links: Map<string, string>;
  skipped: Map<string, SkippedEntry['reason']>;
  /** From each entry that git ignores to the SKILL.md files that it is or holds, if any. */
  ignoredSkills: Map<string, string[]>;
  /** Each folder that was entered, and whether it has nothing at all in it, or a `.git`. */
  folders: Map<string, { isEmpty: boolean; isRepository: boolean }>;
}

export interface ListingRules {
  root: AbsolutePath;
  /** Under these, nothing is passed over in silence. */
  keepIgnored: string[];
  isIgnored: IsIgnored;
  trackingOf: TrackingOf;
  /** Set where the disk's own bits mean nothing. */
  executables?: Set<string>;
}

export function emptyListing(): Listing {
  return {
    files: new Map(),
    links: new Map(),
    skipped: new Map(),
    ignoredSkills: new Map(),
    folders: new Map(),
  };
}

/** Adds what is in `folder`, or only its entries named in `only`. Synchronous calls are several times faster. */
export function listFolder(listing: Listing, rules: ListingRules, folder: string, only?: Set<string>): void {
  const prefix = folder === '.' ? '' : `${folder}/`;
  const entries = readdirSync(join(rules.root, folder), { withFileTypes: true });
  const isKept = (path: string) => rules.keepIgnored.some((kept) => isWithin(kept, path));
  const isTracked = (path: string) => rules.trackingOf(path, true) === 'tracked';
  // Packages and built sites are large, and reach nobody unless git tracks them.
  if (!isKept(folder) && isSite(rules.root, folder, entries) && !isTracked(folder)) return;
  // git tracks a submodule as it does a file, and leaves its folder empty until it is checked out.
  if (entries.length === 0 && rules.trackingOf(folder, false) === 'tracked')
    return void listing.skipped.set(folder, 'submodule');
  const isRepository = entries.some(({ name }) => name === '.git');
  listing.folders.set(folder, { isEmpty: entries.length === 0, isRepository });
  for (const entry of entries) {
    if (only && !only.has(entry.name)) continue;
    const path = prefix + entry.name;
    if (entry.name === '.git' || (entry.name === 'node_modules' && (isKept(path) || !isTracked(path)))) {
      if (isKept(path)) listing.skipped.set(path, 'unreadable');
      continue;
    }
    if (!isKept(path) && rules.isIgnored(path, entry.isDirectory())) {
      const skills =
        prefix && entry.name === 'SKILL.md' ? [path] : entry.isFile() ? [] : skillsIn(rules.root, path);
      if (skills.length > 0) listing.ignoredSkills.set(path, skills);
      continue;
    }
    try {
      listEntry(listing, rules, entry, path);
    } catch {
      listing.skipped.set(path, 'unreadable');
    }
  }
}

/** Looks only where skills usually lie, since an ignored folder can be huge. */
function skillsIn(root: AbsolutePath, folder: string): string[] {
  const has = (path: string) => existsSync(join(root, path));
  if (has(`${folder}/SKILL.md`)) return [`${folder}/SKILL.md`];
  if (has(`${folder}/${SITE_MARKER}`)) return [];
  return [folder, `${folder}/skills`].flatMap((at) => {
    try {
      const folders = readdirSync(join(root, at), { withFileTypes: true }).filter((entry) => !entry.isFile());
      return folders.map(({ name }) => `${at}/${name}/SKILL.md`).filter(has);
    } catch {
      return [];
    }
  });
}

/** A marker cannot hide a skill, or a part of one. Only a library that is one skill has its site inside it. */
function isSite(root: AbsolutePath, folder: string, entries: Dirent[]): boolean {
  if (folder === '.' || !entries.some(({ name }) => name === SITE_MARKER)) return false;
  return ![folder, ...ancestorsOf(folder).slice(0, -1)].some((at) => existsSync(join(root, at, 'SKILL.md')));
}

function listEntry(listing: Listing, rules: ListingRules, entry: Dirent, path: string): void {
  const absolute = join(rules.root, path);
  if (entry.isSymbolicLink()) {
    const target = readlinkSync(absolute);
    const fromLink = isAbsolute(target) ? relative(dirname(absolute), target) : target;
    listing.links.set(path, fromLink.split(sep).join(posix.sep));
  } else if (entry.isFile()) {
    const isKept = rules.keepIgnored.some((kept) => isWithin(kept, path));
    const file = describeFile(path, lstatSync(absolute), rules);
    listing.files.set(path, isKept && rules.isIgnored(path, false) ? { ...file, ignored: true } : file);
  } else if (!entry.isDirectory()) listing.skipped.set(path, 'unreadable');
  else if (ancestorsOf(path).length > limits.folderDepth) listing.skipped.set(path, 'too-deep');
  else listFolder(listing, rules, path);
}

export function describeFile(
  path: string,
  { size, mode }: { size: number; mode: number },
  { executables, trackingOf }: ListingRules,
): FileEntry {
  const executable = executables?.has(path) ?? (mode & 0o100) !== 0;
  const tracking = trackingOf(path, false);
  return { size, executable, revision: nextRevision(), ...(tracking !== 'tracked' && { tracking }) };
}
