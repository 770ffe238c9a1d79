import { isDeepStrictEqual } from 'node:util';
import type { FileSource } from './file-source.ts';

export interface SourceChanges {
  /** The files that came, went, or may have other bytes or another mode. */
  paths: Set<string>;
  /** Nothing came, went or leads elsewhere. */
  isSameTree: boolean;
}

/** Compares two states of one source, without reading a file. */
export function changesBetween(before: FileSource, after: FileSource): SourceChanges {
  const paths = new Set<string>();
  let isSameTree =
    before.files.size === after.files.size &&
    before.modeless === after.modeless &&
    isDeepStrictEqual(
      [before.skipped, before.emptyFolders, before.repositories, before.ignoredSkills],
      [after.skipped, after.emptyFolders, after.repositories, after.ignoredSkills],
    );
  for (const [path, now] of after.files) {
    const then = before.files.get(path);
    const isInPlace =
      then !== undefined &&
      then.realPath === now.realPath &&
      then.ignored === now.ignored &&
      then.tracking === now.tracking;
    if (!isInPlace || then.revision !== now.revision || then.executable !== now.executable) paths.add(path);
    isSameTree &&= isInPlace;
  }
  if (!isSameTree) for (const path of before.files.keys()) if (!after.files.has(path)) paths.add(path);
  return { paths, isSameTree };
}
