import type { FileSource } from '../../files/file-source.ts';
import { readJsonTree, refused, type JsonTree } from '../../files/json-tree.ts';
import { codeOf } from '../../model/errors.ts';
import { limits } from '../../model/limits.ts';
import type { LibraryPath } from '../../model/paths.ts';
import { formatBytes } from '../../model/text.ts';

export type JsonTrees = Map<LibraryPath, Promise<JsonTree>>;
export type JsonReader = (location: LibraryPath) => Promise<JsonTree>;

/** Reads each file once, and adds it to `known`. */
export function jsonReader(source: FileSource, known: JsonTrees = new Map()): JsonReader {
  async function read(location: LibraryPath): Promise<JsonTree> {
    if ((source.files.get(location)?.size ?? 0) > limits.manifestBytes)
      return refused(`it is larger than ${formatBytes(limits.manifestBytes)}, which is the limit`);
    try {
      return readJsonTree(await source.read(location));
    } catch (error) {
      const code = codeOf(error);
      if (code === undefined) throw error;
      return refused(`it cannot be read (${code})`);
    }
  }
  return (location) => {
    const tree = known.get(location) ?? read(location);
    known.set(location, tree);
    return tree;
  };
}
