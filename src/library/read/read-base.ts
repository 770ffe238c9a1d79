import { isDeepStrictEqual } from 'node:util';
import type { FileSource } from '../../files/file-source.ts';
import { isWithin, type LibraryPath } from '../../model/paths.ts';
import type { BaseLayer } from '../../pins/base-layer.ts';
import { LOCK_FILE, MANIFEST_FILE, UPSTREAM_FOLDER } from '../../pins/layout.ts';

const isPinFile = (location: LibraryPath) => location === MANIFEST_FILE || location === LOCK_FILE;
const isOfBase = (location: LibraryPath) => isPinFile(location) || isWithin(UPSTREAM_FOLDER, location);

/** Its code is slow to load, and most libraries have no base layer. */
export async function readBase(source: FileSource): Promise<BaseLayer> {
  const isPinned =
    source.files.has(MANIFEST_FILE) ||
    source.files.has(LOCK_FILE) ||
    source.skipped.some(({ path }) => isPinFile(path));
  if (!isPinned) return { sources: [], skills: [], facts: [], locked: new Set() };
  return (await import('../../pins/base-layer.ts')).readBaseLayer(source);
}

export function touchesBase(changed: Set<LibraryPath>, before: FileSource, after: FileSource): boolean {
  const unlisted = ({ skipped, modeless }: FileSource) => [
    modeless,
    skipped.filter(({ path }) => isOfBase(path)),
  ];
  return [...changed].some(isOfBase) || !isDeepStrictEqual(unlisted(before), unlisted(after));
}
