import { lstatSync, readdirSync, type Stats } from 'node:fs';
import { join, posix } from 'node:path';
import { ancestorsOf } from '../model/paths.ts';
import { SITE_MARKER } from './file-source.ts';
import { describeFile, emptyListing, listFolder, type Listing, type ListingRules } from './folder-listing.ts';

/** Each of these decides whether, or by which rules, the rest of its folder is listed. */
const SHAPES_ITS_FOLDER = new Set([SITE_MARKER, 'SKILL.md', '.git']);

export interface ListedFolder {
  listing: Listing;
  rules: ListingRules;
}

/**
 * The listing after a change at each of `changed`; the earlier one is left as it was. A plain save costs
 * one `lstat`. Anything else needs git's rules again, and lists only the entries that changed where it can.
 */
export async function relist(
  before: ListedFolder,
  changed: Set<string>,
  readRules: () => Promise<ListingRules>,
): Promise<ListedFolder> {
  const saved = new Map(before.listing.files);
  const moved: string[] = [];
  for (const path of changed) {
    const [known, stats] = [saved.get(path), statOf(before.rules, path)];
    if (isRuleFile(path)) moved.push('.');
    else if (known && stats?.isFile())
      saved.set(path, {
        ...describeFile(path, stats, before.rules),
        ...(known.ignored && { ignored: true }),
      });
    else if (stats || !leftNoTrace(path, before)) moved.push(path);
  }
  if (moved.length === 0) return { ...before, listing: { ...before.listing, files: saved } };

  const rules = await readRules();
  const tops = new Set(moved.map((path) => entryToList(path, before.listing, rules)));
  const listing = listAgain({ ...before.listing, files: saved }, rules, tops);
  for (const [path, file] of listing.files) {
    const known = saved.get(path);
    if (!known || known === file || known.size !== file.size) continue;
    const isNamed = changed.has(path) || ancestorsOf(path).some((folder) => changed.has(folder));
    if (!isNamed) listing.files.set(path, { ...file, revision: known.revision });
  }
  return { listing, rules };
}

const isRuleFile = (path: string) => posix.basename(path) === '.gitignore';

function statOf({ root }: ListingRules, path: string): Stats | undefined {
  try {
    return lstatSync(join(root, path));
  } catch {
    return undefined;
  }
}

/** True of a file that came and went between two listings, as an editor's does when it saves by renaming. */
function leftNoTrace(path: string, { listing, rules }: ListedFolder): boolean {
  const { files, links, skipped, ignoredSkills, folders } = listing;
  const folder = posix.dirname(path);
  if ([files, links, skipped, ignoredSkills, folders].some((known) => known.has(path))) return false;
  if (SHAPES_ITS_FOLDER.has(posix.basename(path)) || folders.get(folder)?.isEmpty !== false) return false;
  try {
    return readdirSync(join(rules.root, folder)).some((name) => files.has(posix.join(folder, name)));
  } catch {
    return false;
  }
}

/** The entry that holds `path` in the nearest folder that was listed and still is to be, or `.` for all. */
function entryToList(path: string, { folders, links }: Listing, rules: ListingRules): string {
  const above = ancestorsOf(path).reverse();
  if (above.some((folder) => links.has(folder))) return '.';
  const stays = (folder: string) =>
    folder === '.' ||
    (folders.has(folder) && statOf(rules, folder)?.isDirectory() && !rules.isIgnored(folder, true));
  const entry = SHAPES_ITS_FOLDER.has(posix.basename(path)) ? posix.dirname(path) : path;
  return above.find((folder) => !stays(folder)) ?? entry;
}

function listAgain(before: Listing, rules: ListingRules, tops: Set<string>): Listing {
  const isUnderTop = (path: string) => ancestorsOf(path).some((folder) => tops.has(folder));
  const keep = <Value>(known: Map<string, Value>) =>
    new Map([...known].filter(([path]) => !tops.has(path) && !isUnderTop(path)));
  if (tops.has('.')) {
    const listing = emptyListing();
    listFolder(listing, rules, '.');
    return listing;
  }

  const { files, links, skipped, ignoredSkills, folders } = before;
  const listing = {
    files: keep(files),
    links: keep(links),
    skipped: keep(skipped),
    ignoredSkills: keep(ignoredSkills),
    folders: keep(folders),
  };
  const namesByFolder = new Map<string, Set<string>>();
  for (const top of [...tops].filter((path) => !isUnderTop(path))) {
    const folder = posix.dirname(top);
    namesByFolder.set(folder, (namesByFolder.get(folder) ?? new Set<string>()).add(posix.basename(top)));
  }
  try {
    for (const [folder, names] of namesByFolder) listFolder(listing, rules, folder, names);
    return listing;
  } catch {
    // The folder has gone or been locked since, which the listing of the folder above it records.
    return listAgain(before, rules, new Set(['.']));
  }
}
