import {
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
  type Dirent,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { SkillsiteError } from '../model/errors.ts';
import { limits } from '../model/limits.ts';
import { executablesInGit } from '../git/file-modes.ts';
import type { FileEntry, FileSource, SkippedEntry } from './file-source.ts';
import { isWithin } from '../model/paths.ts';
import { ignoredIn } from '../git/ignored.ts';
import { treeSource } from './tree-source.ts';

/** Marks a folder as a site that we built: never read as a library, and safe to replace. */
export const SITE_MARKER = 'skillsite-build.json';

/** The files under `folder`, less what git ignores. Under `keepIgnored` nothing is passed over in silence. */
export async function folderSource(folder: string, ...keepIgnored: string[]): Promise<FileSource> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new SkillsiteError(`${resolve(folder)} is not a folder.`, 'Give the folder that holds the skills.');
  }
  const root = realpathSync(folder);
  const [isIgnored, executables] = await Promise.all([ignoredIn(root), executablesInGit(root)]);
  const files = new Map<string, FileEntry>();
  const links = new Map<string, string>();
  const skipped: SkippedEntry[] = [];
  const emptyFolders: string[] = [];

  // Synchronous calls list a large tree several times faster than promises do.
  function walk(prefix: string, depth: number): void {
    const entries = readdirSync(join(root, prefix), { withFileTypes: true });
    const isKept = (path: string) => keepIgnored.some((kept) => isWithin(kept, path));
    const holds = (name: string) => entries.some((entry) => entry.name === name);
    if (prefix && !isKept(prefix) && holds(SITE_MARKER) && !holds('SKILL.md')) return;
    if (prefix && entries.length === 0) emptyFolders.push(prefix.slice(0, -1));
    for (const entry of entries) {
      const path = prefix + entry.name;
      if (entry.name === '.git' || entry.name === 'node_modules') {
        if (isKept(path)) skipped.push({ path, reason: 'unreadable' });
        continue;
      }
      if (!isKept(path) && isIgnored(path, entry.isDirectory())) continue;
      try {
        visit(entry, path, depth);
      } catch {
        skipped.push({ path, reason: 'unreadable' });
      }
    }
  }

  function visit(entry: Dirent, path: string, depth: number): void {
    const absolute = join(root, path);
    if (entry.isSymbolicLink()) {
      const target = readlinkSync(absolute);
      links.set(
        path,
        (isAbsolute(target) ? relative(dirname(absolute), target) : target).replaceAll(sep, '/'),
      );
    } else if (entry.isFile()) {
      const { size, mode } = lstatSync(absolute);
      files.set(path, { size, executable: executables?.has(path) ?? (mode & 0o100) !== 0 });
    } else if (!entry.isDirectory()) skipped.push({ path, reason: 'unreadable' });
    else if (depth >= limits.folderDepth) skipped.push({ path, reason: 'too-deep' });
    else walk(`${path}/`, depth + 1);
  }

  walk('', 0);
  const read = async (path: string) => readFileSync(join(root, path));
  return treeSource({
    name: basename(resolve(folder)),
    label: resolve(folder),
    files,
    links,
    skipped,
    emptyFolders,
    modeless: executables !== undefined,
    read,
  });
}
