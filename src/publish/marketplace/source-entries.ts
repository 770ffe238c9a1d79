import { readJsonTree, type JsonNode } from '../../files/json-tree.ts';
import { oncePerKey } from '../../model/lazy.ts';
import type { Plugin } from '../../model/plugin.ts';
import { comparePositions, type Position } from '../../model/position.ts';
import type { PublishedLibrary } from '../../library/published/published-library.ts';

export interface SourceEntry {
  location: string;
  node: JsonNode;
  /** Where the next thing in the file starts. */
  end?: Position;
}

const treeAt = oncePerKey(
  async (library: PublishedLibrary, location: string) => readJsonTree(await library.read(location)).top,
);

/** A plugin's entry as it is written in the library's first marketplace that lists it. */
export async function sourceEntryOf(
  library: PublishedLibrary,
  plugin: Plugin,
): Promise<SourceEntry | undefined> {
  const entry = plugin.declarations.find(({ kind }) => kind === 'entry');
  if (!entry || library.isHidden(entry.location)) return undefined;
  const { location, position } = entry;
  const members = (await treeAt(library, location))?.members;
  const items = members?.get('plugins')?.items ?? [];
  const node = items.find((item) => comparePositions(item.position, position) === 0);
  const next = [...items, ...(members?.values() ?? [])].find(
    (other) => comparePositions(other.position, position) > 0,
  );
  return node && { location, node, end: next?.position };
}
