const PRIVATE = [
  /(^|\/)\.env(\.(?!example$|sample$|template$)[^/]*)?(\/|$)/i,
  /(^|\/)(\.DS_Store$|(node_modules|\.git)\/)/i,
  // Swap and lock files of Vim, Kate, Emacs, Microsoft Office and LibreOffice.
  /\.(sw[op]|kate-swp)$|(^|\/)(\.[^/]+\.sw[a-px]|\.#[^/]+|~\$[^/]+|\.~lock\.[^/]+#)$/i,
  // Backups can hold text that the author has since removed.
  /(~|\.bak|\.orig)$/i,
  // Autosaves and unfinished saves of Emacs, GNOME's editors, nano and JetBrains.
  /(^|\/)(#[^/]+#|\.goutputstream-[^/]+)$|(\.save(\.\d+)?|___jb_(tmp|old|bak)___)$/i,
];

/** Whether a file stays out of every site, archive, answer and patch, even when git tracks it. */
export const isNeverPublished = (path: string) => PRIVATE.some((pattern) => pattern.test(path));
