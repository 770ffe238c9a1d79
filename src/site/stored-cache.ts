import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { ContentCache, type CacheEntries } from './content-cache.ts';
import { codeFingerprint } from './theme-files.ts';

const DAY = 24 * 60 * 60 * 1000;
const CHECKSUM_BYTES = 32;

const digest = (...parts: (string | Uint8Array)[]) =>
  parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest();

/** It lies outside the library, so that a pull request cannot plant pages in it. */
function cacheFile(library: string): string {
  const home = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  return join(home, 'skillsite', 'builds', digest(resolve(library)).toString('hex').slice(0, 32));
}

/** A cache that is missing, damaged or from other code is an empty one. */
export function loadCache(library: string): ContentCache {
  try {
    const bytes = readFileSync(cacheFile(library));
    const body = bytes.subarray(CHECKSUM_BYTES);
    const isWhole = digest(codeFingerprint(), body).equals(bytes.subarray(0, CHECKSUM_BYTES));
    return new ContentCache(isWhole ? (deserialize(body) as CacheEntries) : undefined);
  } catch {
    return new ContentCache();
  }
}

/** Failing to save costs only the next build's speed, so it is not an error. */
export function saveCache(library: string, cache: ContentCache): void {
  const file = cacheFile(library);
  const partial = `${file}.${process.pid}`;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    removeStale(dirname(file));
    const body = serialize(cache.used);
    try {
      writeFileSync(partial, digest(codeFingerprint(), body));
      writeFileSync(partial, body, { flag: 'a' });
      renameSync(partial, file);
    } finally {
      rmSync(partial, { force: true });
    }
  } catch {
    // As above.
  }
}

function removeStale(folder: string): void {
  for (const name of readdirSync(folder)) {
    const age = Date.now() - statSync(join(folder, name)).mtimeMs;
    if (age > (name.includes('.') ? DAY / 24 : 14 * DAY)) rmSync(join(folder, name), { force: true });
  }
}
