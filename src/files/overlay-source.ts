import { compareText } from '../model/text.ts';
import type { FileEntry, FileSource } from './file-source.ts';
import { ancestorsOf } from '../model/paths.ts';
import type { Files } from '../model/memory-files.ts';

/** `source` as it would be with the files and folders at `removed` gone, and `written` in place. */
export function overlaySource(source: FileSource, removed: ReadonlySet<string>, written: Files): FileSource {
  const stays = (path: string) => ![path, ...ancestorsOf(path)].some((place) => removed.has(place));
  const files = new Map<string, FileEntry>([...source.files].filter(([path]) => stays(path)));
  for (const [path, { bytes, executable }] of written) files.set(path, { size: bytes.length, executable });
  return {
    ...source,
    files: new Map([...files].sort(([left], [right]) => compareText(left, right))),
    skipped: source.skipped.filter(({ path }) => stays(path)),
    read: async (path) => written.get(path)?.bytes ?? source.read(path),
  };
}
