/** From the library's top, with `/`; `.` is the top. A variable that holds one is called a `location`. */
export type LibraryPath = string;
/** From a skill's folder, with `/`. A variable that holds one is called a `path`. */
export type SkillPath = string;
/** On this machine's disk, with its own separator. */
export type AbsolutePath = string;

// These take relative paths that use `/`, in which `.` is the top.

export function isWithin(folder: string, path: string): boolean {
  return folder === '.' || path === folder || (path.startsWith(folder) && path[folder.length] === '/');
}

/** `path` as seen from `folder`, which holds it. */
export function pathFrom(folder: string, path: string): string {
  return folder === '.' ? path : path.slice(folder.length + 1);
}

/** As `pathFrom`, but a path outside the folder is given whole. */
export function shortPathFrom(folder: string, path: string): string {
  return isWithin(folder, path) ? pathFrom(folder, path) : path;
}

/** The folders above `path`, nearest first and ending with `.`. */
export function ancestorsOf(path: string): string[] {
  const folders = [];
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
    folders.push(path.slice(0, end));
  }
  return path === '.' ? [] : [...folders, '.'];
}
