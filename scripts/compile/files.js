import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';

/** @param {string} path */
export const withSlashes = (path) => path.replaceAll(sep, '/');

/** @param {string} folder */
export function filesUnder(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => withSlashes(join(entry.parentPath, entry.name)));
}

/** @param {string[]} paths some of which may be missing */
export function hashOfFiles(paths) {
  const hash = createHash('sha256');
  for (const path of [...new Set(paths)].sort()) {
    if (existsSync(path)) hash.update(`\0${path}\0`).update(readFileSync(path));
  }
  return hash.digest('hex');
}
