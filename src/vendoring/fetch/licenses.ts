import { posix } from 'node:path';
import type { FileSource } from '../../files/file-source.ts';
import { limits } from '../../model/limits.ts';
import type { Files } from '../../model/memory-files.ts';
import { ancestorsOf } from '../../model/paths.ts';
import { slugify } from '../../model/text.ts';
import { isLicenseFile } from '../../pins/layout.ts';
import { isSkillFolderName } from '../../pins/manifest.ts';

/** Those of a folder below the top, such as a plugin's, get that folder's name added. */
export async function readLicenses(tree: FileSource, paths: string[]): Promise<Files> {
  const folders = new Set(['.', ...paths.flatMap(ancestorsOf)]);
  const licenses: Files = new Map();
  for (const [path, { size }] of tree.files) {
    const { dir, base, name, ext } = posix.parse(path);
    if (!folders.has(dir || '.') || size > limits.fileBytes || !isSkillFolderName(base)) continue;
    if (!isLicenseFile(base) && !/^NOTICE(\.md|\.txt)?$/.test(base)) continue;
    licenses.set(dir ? `${name.toUpperCase()}-${slugify(dir)}${ext}` : base, {
      bytes: await tree.read(path),
      executable: false,
    });
  }
  return licenses;
}
