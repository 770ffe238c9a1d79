// Kept in the cache, and never in the site, whose bytes must not depend on how it was made.
import { lstatSync } from 'node:fs';
import type { ContentCache } from '../cache/content-cache.ts';
import { sha256 } from '../model/hashes.ts';
import { readMarker } from './marker.ts';

/** A file of the output, as the disk described it. */
export interface WrittenFile {
  path: string;
  size: number;
  ino: number;
  mtimeMs: number;
  /** No program can set it, so it shows an edit that kept the size and the date. Linking the file changes it too. */
  ctimeMs: number;
}

/** What a route made, and the hash of the inputs that it had. With no hash, it is made again next time. */
export interface Output {
  hash?: string;
  files: WrittenFile[];
}

/** By the route's path. */
export type OutputRecord = Map<string, Output>;

export function readRecord(out: string, cache: ContentCache): OutputRecord {
  const json = cache.get(['output', out]);
  return new Map(typeof json === 'string' ? (JSON.parse(json) as [string, Output][]) : []);
}

/** Call it once the files have their last links. One that was replaced meanwhile keeps a state that cannot match. */
export function saveRecord(out: string, record: OutputRecord, cache: ContentCache): void {
  for (const file of filesIn(record)) {
    const now = describeFile(out, file.path);
    if (isSameFile(file, now)) file.ctimeMs = now.ctimeMs;
  }
  cache.set(['output', out], JSON.stringify([...record]));
}

/** Names the site that the record describes. Undefined if some of it must be made again in any case. */
export function hashOfRecord(record: OutputRecord): string | undefined {
  const hashes = Array.from(record, ([path, { hash }]) => hash && path + hash);
  return hashes.length > 0 && hashes.every(Boolean) ? sha256(hashes.sort().join()) : undefined;
}

export const filesIn = (record: OutputRecord) => [...record.values()].flatMap(({ files }) => files);

/** Whether the folder's marker lists just the files of the record. */
export function isMarkedAs(out: string, base: string, record: OutputRecord): boolean {
  const marker = readMarker(out);
  const paths = new Set(filesIn(record).map(({ path }) => path));
  return (
    marker?.base === base &&
    marker.files.length === paths.size &&
    marker.files.every((path) => paths.has(path))
  );
}

export function describeFile(folder: string, path: string): WrittenFile | undefined {
  const stats = lstatSync(`${folder}/${path}`, { throwIfNoEntry: false });
  return stats && { path, size: stats.size, ino: stats.ino, mtimeMs: stats.mtimeMs, ctimeMs: stats.ctimeMs };
}

export function isSameFile(file: WrittenFile, now: WrittenFile | undefined): now is WrittenFile {
  return now?.ino === file.ino && now.size === file.size && now.mtimeMs === file.mtimeMs;
}

export function isUntouched(out: string, file: WrittenFile): boolean {
  const now = describeFile(out, file.path);
  return isSameFile(file, now) && now.ctimeMs === file.ctimeMs;
}
