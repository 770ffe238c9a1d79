import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { FileEntry, FileSource, SkippedEntry } from '../files/file-source.ts';
import { describeFile, emptyListing, listFolder, type ListingRules } from '../files/folder-listing.ts';
import { treeSource } from '../files/tree-source.ts';
import type { AbsolutePath, LibraryPath } from '../model/paths.ts';
import { compareText } from '../model/text.ts';
import { realPathOf } from './machine.ts';

export interface Mount {
  location: LibraryPath;
  folder: AbsolutePath;
  /** Tells which of its files to take, by their locations. */
  takes?(location: LibraryPath): boolean;
}

/** Folders from all over the disk as one tree, with some files of JSON that are on no disk. Agents load what git ignores too. */
export function mountedSource(
  mounts: Mount[],
  made: Map<LibraryPath, object>,
  skipped: SkippedEntry[],
): FileSource {
  const files = new Map<LibraryPath, FileEntry & { read(): Promise<Uint8Array> }>();
  const passedOver = new Map(skipped.map(({ path, reason }) => [path, reason]));
  for (const { location, folder, takes = () => true } of mounts) {
    try {
      const tree = treeAt(folder);
      for (const [path, { realPath, ...file }] of tree.files) {
        const entry = {
          ...file,
          realPath: realPath && `${location}/${realPath}`,
          read: () => tree.read(path),
        };
        if (takes(`${location}/${path}`)) files.set(`${location}/${path}`, entry);
      }
      for (const { path, reason } of tree.skipped) passedOver.set(`${location}/${path}`, reason);
    } catch {
      passedOver.set(location, 'unreadable');
    }
  }
  for (const [location, value] of made) {
    const bytes = Buffer.from(JSON.stringify(value, null, 2));
    files.set(location, { size: bytes.length, executable: false, read: async () => bytes });
  }
  return {
    name: 'installed',
    label: "the agents' folders",
    files: new Map([...files].sort(([left], [right]) => compareText(left, right))),
    skipped: [...passedOver].flatMap(([path, reason]) => (files.has(path) ? [] : [{ path, reason }])),
    read: async (location) =>
      (await files.get(location)?.read()) ?? Promise.reject(new Error(`${location} is not installed.`)),
  };
}

/** A link may reach nothing outside the folder, except for the Markdown file that a linked SKILL.md leads to. */
function treeAt(root: AbsolutePath): FileSource {
  const rules: ListingRules = { root, keepIgnored: [], isIgnored: () => false, trackingOf: () => 'no-git' };
  const listing = emptyListing();
  listFolder(listing, rules, '.');
  const { files, links, skipped } = listing;
  const entry = links.has('SKILL.md') && realPathOf(join(root, 'SKILL.md'));
  if (entry && entry.endsWith('.md') && statSync(entry).isFile()) {
    links.delete('SKILL.md');
    files.set('SKILL.md', describeFile('SKILL.md', statSync(entry), rules));
  }
  return treeSource({
    name: root,
    label: root,
    files,
    links,
    skipped: Array.from(skipped, ([path, reason]) => ({ path, reason })),
    read: async (path) => readFileSync(join(root, path)),
  });
}
