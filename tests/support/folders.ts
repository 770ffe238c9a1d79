import { mkdirSync, mkdtempSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';

export const executable = (content) => ({ content, mode: 0o755 });
export const symlink = (target) => ({ target });

/** Writes `{ path: text | bytes | executable(…) | symlink(…) }` under `root`. */
export function writeFiles(root, files) {
  for (const [path, value] of Object.entries(files)) {
    const file = join(root, path);
    mkdirSync(dirname(file), { recursive: true });
    if (value.target) symlinkSync(value.target, file);
    else writeFileSync(file, value.content ?? value, { mode: value.mode });
  }
  return root;
}

/** A new folder, removed when the test file ends. */
export function makeFolder(files = {}, name = 'library') {
  const root = join(mkdtempSync(join(tmpdir(), 'case-')), name);
  mkdirSync(root);
  return writeFiles(root, files);
}

/** Every file under `root`, as `{ path: bytes }`. */
export function readFiles(root) {
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)));
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(root, path))]));
}
