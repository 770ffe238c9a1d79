// These take relative paths that use `/`, in which `.` is the top.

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
