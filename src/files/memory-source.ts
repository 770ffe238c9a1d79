import type { FileSource } from './file-source.ts';
import type { Files, MemoryFile } from '../model/memory-files.ts';
import { isWithin, pathFrom } from '../model/paths.ts';
import { treeSource } from './tree-source.ts';

/** Files that are already in memory, such as an unpacked archive. */
export function memorySource(
  name: string,
  contents: ReadonlyMap<string, MemoryFile>,
  links = new Map<string, string>(),
): FileSource {
  const files = new Map(
    [...contents].map(([path, { bytes, executable }]) => [path, { size: bytes.length, executable }]),
  );
  const read = async (path: string) => contents.get(path)?.bytes ?? new Uint8Array();
  return treeSource({ name, label: name, files, links, skipped: [], read });
}

/** Reads everything under `folder`, by its path from there. */
export async function readFolder(source: FileSource, folder: string): Promise<Files> {
  const entries = [...source.files].filter(([path]) => path !== folder && isWithin(folder, path));
  return new Map(
    await Promise.all(
      entries.map(
        async ([path, { executable }]) =>
          [pathFrom(folder, path), { bytes: await source.read(path), executable }] as const,
      ),
    ),
  );
}
