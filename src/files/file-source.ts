export interface FileEntry {
  size: number;
  executable: boolean;
  /** Where the bytes really lie, when a symbolic link leads here. */
  realPath?: string;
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
  /** The disk keeps no executable bits, so each file's is the one that git has staged, if any. */
  modeless?: boolean;
  read(path: string): Promise<Uint8Array>;
}

export function isWithin(folder: string, path: string): boolean {
  return folder === '.' || path === folder || (path.startsWith(folder) && path[folder.length] === '/');
}

/** `path` as seen from `folder`, which holds it. */
export function pathFrom(folder: string, path: string): string {
  return folder === '.' ? path : path.slice(folder.length + 1);
}

/** The folders above `path`, nearest first and ending with `.`. */
export function ancestorsOf(path: string): string[] {
  const folders = [];
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
    folders.push(path.slice(0, end));
  }
  return path === '.' ? [] : [...folders, '.'];
}
