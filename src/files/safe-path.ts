/** `.git` as macOS and Windows also read it: any case, with invisible characters, or by its short name. */
const GIT_FOLDER = /^(\.git|git~1)[. ]*(:|$)/i;

/** Whether writing to this relative path stays below its folder, and out of git's own files, on every system. */
export function isSafePath(path: string): boolean {
  if (/[\\\p{Cc}]|^[a-z]:/iu.test(path)) return false;
  return path
    .split('/')
    .every((part) => !/^[. ]*$/.test(part) && !GIT_FOLDER.test(part.replace(/\p{Cf}/gu, '')));
}
