import type { Tracking } from '../model/skill.ts';

/** Marks a folder as a site that we built: no source of skills, and safe to replace. */
export const SITE_MARKER = 'skillsite-build.json';

export interface FileEntry {
  size: number;
  executable: boolean;
  /** Where the bytes really lie, when a symbolic link leads here. */
  realPath?: string;
  /** git ignores it, and it is listed only because it lies where nothing may be passed over. */
  ignored?: boolean;
  /** Unset for a file that git tracks, and in a commit or an archive. */
  tracking?: Tracking;
  /** Set in a source that can change. It stays the same only while the bytes do. */
  revision?: number;
}

/** Something in the tree that cannot be read as a file. */
export interface SkippedEntry {
  path: string;
  reason: 'link-leads-out' | 'link-broken' | 'submodule' | 'too-deep' | 'too-many-links' | 'unreadable';
}

/** A tree of files: a folder, a git commit or an archive. Paths are relative and use `/`. */
export interface FileSource {
  /** The name of the top folder. */
  name: string;
  /** Where it is, for messages. */
  label: string;
  /** Sorted by path. */
  files: ReadonlyMap<string, FileEntry>;
  skipped: SkippedEntry[];
  /** Only a folder on disk can have these. */
  emptyFolders?: string[];
  /** The folders below the top that are submodules or clones. */
  repositories?: string[];
  /** Each SKILL.md on disk that git ignores. It is never read, but nothing published may name its skill. */
  ignoredSkills?: string[];
  /** The disk keeps no executable bits, so each file's is the one that git has staged, if any. */
  modeless?: boolean;
  read(path: string): Promise<Uint8Array>;
}

let revisions = 0;

/** A revision that no file has had. */
export const nextRevision = () => ++revisions;
