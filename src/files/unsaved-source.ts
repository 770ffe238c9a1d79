import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { compareText } from '../model/text.ts';
import { nextRevision, type FileSource } from './file-source.ts';
import { isFolderSource } from './folder-source.ts';

/** What an editor holds of a file. */
export interface Unsaved {
  bytes: Uint8Array;
  revision: number;
}

export const unsavedText = (text: string): Unsaved => ({
  bytes: Buffer.from(text),
  revision: nextRevision(),
});

/** `source` as it would be with these files saved, also as seen through links. An ignored file stays out. */
export function withUnsaved(source: FileSource, unsaved: ReadonlyMap<string, Unsaved>): FileSource {
  if (unsaved.size === 0) return source;
  const realPathOf = (path: string) => source.files.get(path)?.realPath ?? path;
  const byRealPath = new Map(Array.from(unsaved, ([path, file]) => [realPathOf(path), file]));
  const isOnDisk = (path: string) => isFolderSource(source) && existsSync(join(source.root, path));
  const added = [...byRealPath.keys()].filter((path) => !source.files.has(path) && !isOnDisk(path));
  const entries = [...source.files, ...added.map((path) => [path, { size: 0, executable: false }] as const)];
  if (added.length > 0) entries.sort(([left], [right]) => compareText(left, right));
  const files = new Map(entries);
  for (const [path, entry] of files) {
    const file = byRealPath.get(realPathOf(path));
    if (file) files.set(path, { ...entry, size: file.bytes.length, revision: file.revision });
  }
  return {
    ...source,
    files,
    read: async (path) => byRealPath.get(realPathOf(path))?.bytes ?? source.read(path),
  };
}
