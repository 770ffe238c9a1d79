import type { FileSource } from '../../files/file-source.ts';
import { readFolder } from '../../files/memory-source.ts';
import { isSafePath } from '../../files/safe-path.ts';
import { SkillsiteError } from '../../model/errors.ts';
import type { Files } from '../../model/memory-files.ts';
import { isNeverPublished } from '../../model/never-published.ts';
import { isFinderLitter } from '../../pins/drift.ts';
import { fingerprint, sameContent } from '../../pins/fingerprint.ts';

/**
 * The files of `folder` as a patch of `original` may hold them. A patch is committed and published, so
 * private files count as unchanged, and `leftOut` names those that are not.
 */
export async function editedFiles(
  disk: FileSource,
  folder: string,
  original: Files,
): Promise<{ files: Files; leftOut: string[] }> {
  const isIgnored = (path: string) => disk.files.get(`${folder}/${path}`)?.ignored === true;
  const files = await readFolder(disk, folder);
  const leftOut = [];
  for (const [path, file] of files) {
    const before = original.get(path);
    // Where git ignores the whole skill, that says nothing about one of its own files.
    const isPrivate = isNeverPublished(path) || (isIgnored(path) && !(before && isIgnored('SKILL.md')));
    if (!isPrivate) {
      if (isSafePath(path)) continue;
      throw new SkillsiteError(`A patch cannot hold the name ${JSON.stringify(path)}.`, 'Rename that file.');
    }
    if (before) files.set(path, before);
    else files.delete(path);
    const isUnchanged = before && sameContent(fingerprint(path, before), fingerprint(path, file));
    if (!isUnchanged && !isFinderLitter(path)) leftOut.push(path);
  }
  return { files, leftOut };
}
