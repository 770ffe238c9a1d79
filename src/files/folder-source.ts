import { readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { executablesInGit } from '../git/file-modes.ts';
import { ignoredIn } from '../git/ignored.ts';
import { trackingIn } from '../git/tracked.ts';
import { SkillsiteError } from '../model/errors.ts';
import { ancestorsOf, type AbsolutePath } from '../model/paths.ts';
import { compareText } from '../model/text.ts';
import type { FileSource } from './file-source.ts';
import { emptyListing, listFolder, type ListingRules } from './folder-listing.ts';
import { relist, type ListedFolder } from './relist.ts';
import { treeSource } from './tree-source.ts';

export interface FolderSource extends FileSource {
  /** With no link left in it. */
  root: AbsolutePath;
  /** A new source for the folder as it is after a change at each of these paths. A folder stands for all in it. */
  updated(changed: string[]): Promise<FolderSource>;
}

export const isFolderSource = (source: FileSource): source is FolderSource => 'updated' in source;

/** The files under `folder`, less what git ignores. Under `keepIgnored` nothing is passed over in silence. */
export async function folderSource(folder: string, ...keepIgnored: string[]): Promise<FolderSource> {
  const label = resolve(folder);
  const root = realFolder(folder);

  async function readRules(): Promise<ListingRules> {
    const [isIgnored, trackingOf, executables] = await Promise.all([
      ignoredIn(root),
      trackingIn(root),
      executablesInGit(root),
    ]);
    return { root, keepIgnored, isIgnored, trackingOf, executables };
  }

  function sourceOf(listed: ListedFolder): FolderSource {
    const { files, links, skipped, ignoredSkills, folders } = listed.listing;
    const foldersThat = (key: 'isEmpty' | 'isRepository') =>
      [...folders.keys()].filter((path) => path !== '.' && folders.get(path)?.[key]).sort(compareText);
    const source = treeSource({
      name: basename(label),
      label,
      files,
      links,
      skipped: Array.from(skipped, ([path, reason]) => ({ path, reason })),
      emptyFolders: foldersThat('isEmpty'),
      repositories: foldersThat('isRepository'),
      ignoredSkills: [...ignoredSkills.values()].flat().sort(compareText),
      modeless: listed.rules.executables !== undefined,
      read: async (path) => readFileSync(join(root, path)),
    });
    // A link that git does not track vouches for nothing, wherever it leads.
    const untracked = new Set(
      [...links.keys()].filter((link) => listed.rules.trackingOf(link, false) === 'untracked'),
    );
    for (const [path, file] of untracked.size > 0 ? source.files : [])
      if (file.realPath && [path, ...ancestorsOf(path)].some((at) => untracked.has(at)))
        file.tracking = 'untracked';
    async function updated(changed: string[]): Promise<FolderSource> {
      const withTargets = changed.flatMap((path) => [path, source.files.get(path)?.realPath ?? path]);
      return sourceOf(await relist(listed, new Set(withTargets), readRules));
    }
    return { ...source, root, updated };
  }

  const listed = { listing: emptyListing(), rules: await readRules() };
  listFolder(listed.listing, listed.rules, '.');
  return sourceOf(listed);
}

export function realFolder(folder: string): AbsolutePath {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new SkillsiteError(`${resolve(folder)} is not a folder.`, 'Give the folder that holds the skills.');
  }
  return realpathSync(folder);
}
