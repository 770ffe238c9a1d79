import type { FileSource } from '../../files/file-source.ts';
import { overlaySource } from '../../files/overlay-source.ts';
import type { Files, MemoryFile } from '../../model/memory-files.ts';

/** From a location in the store to its new content: a folder, a file, or null to remove it. */
export type Changes = Map<string, Files | MemoryFile | null>;

/** Every file that `changes` write, by location. */
export function filesOf(changes: Changes): Files {
  const files: Files = new Map();
  for (const [location, content] of changes) {
    if (content instanceof Map) for (const [path, file] of content) files.set(`${location}/${path}`, file);
    else if (content) files.set(location, content);
  }
  return files;
}

/** `source` as it is once `changes` are made. */
export function withChanges(source: FileSource, changes: Changes): FileSource {
  return overlaySource(source, new Set(changes.keys()), filesOf(changes));
}
