import { posix } from 'node:path';
import type { FileSource } from '../../files/file-source.ts';
import { isLicenseFile, isNoticeFile, nameOfText } from '../../model/license-names.ts';
import { limits } from '../../model/limits.ts';
import type { Files } from '../../model/memory-files.ts';
import { ancestorsOf } from '../../model/paths.ts';
import { vendoredLicenseName } from '../../pins/licenses.ts';
import { isSkillFolderName } from '../../pins/manifest.ts';

/** The licence and notice files of the top, and of each folder above one of `paths`. */
export async function readLicenses(tree: FileSource | undefined, paths: string[]): Promise<Files> {
  const folders = new Set(['.', ...paths.flatMap(ancestorsOf)]);
  const licenses: Files = new Map();
  if (!tree) return licenses;
  for (const [path, { size }] of tree.files) {
    const { dir, base } = posix.parse(path);
    if (!folders.has(dir || '.') || size > limits.fileBytes || !isSkillFolderName(base)) continue;
    if (!isLicenseFile(base) && !isNoticeFile(base)) continue;
    licenses.set(vendoredLicenseName(path), {
      bytes: await tree.read(path),
      executable: false,
    });
  }
  return licenses;
}

/** The id that every one of the licence files goes by, if it is an open one. */
export function licenseName(licenses: Files): string | undefined {
  const ids = [...licenses]
    .filter(([path]) => isLicenseFile(path))
    .map(([, { bytes }]) => nameOfText(bytes))
    .map(({ name, standing }) => (standing === 'open' ? name : undefined));
  return new Set(ids).size === 1 ? ids[0] : undefined;
}
