import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { inheritedLicenseFiles } from '../licenses.ts';
import type { LicenseFile } from '../../model/license.ts';
import { pathFrom } from '../../model/paths.ts';
import type { Skill, SkillFile } from '../../model/skill.ts';
import { compareText } from '../../model/text.ts';

export type BundledFile = Pick<SkillFile, 'path' | 'location' | 'size' | 'executable'>;

/** What a copy of the skill holds, sorted by path: its folder, and for a vendored one its source's licence. */
export function bundledFiles(skill: Skill): BundledFile[] {
  const files = folderOf(skill);
  return [...files, ...licensesBeside(files, inheritedLicenseFiles(skill))].sort((left, right) =>
    compareText(left.path, right.path),
  );
}

/** Licence and notice files from elsewhere, named so that they replace none of `files` and a host serves them as text. */
export function licensesBeside(files: { path: string }[], licenses: LicenseFile[]): BundledFile[] {
  if (licenses.length === 0) return [];
  const taken = new Set(files.map(({ path }) => path.toLowerCase().split('/')[0]));
  return licenses.map(({ location, size }) => {
    const [, stem = '', extension = '.txt'] = /^(.*?)(\.md|\.txt)?$/i.exec(posix.basename(location)) ?? [];
    let path = stem + extension;
    for (let count = 2; taken.has(path.toLowerCase()); count++) path = `${stem}-${count}${extension}`;
    taken.add(path.toLowerCase());
    return { path, location, size, executable: false };
  });
}

/** Skills nested in it come along, so that its links to them hold. */
function folderOf(skill: Skill): BundledFile[] {
  const nested = skill.children.flatMap((child) =>
    folderOf(child).map((file) => ({
      ...file,
      path: pathFrom(skill.path, child.oneFile ? child.path : `${child.path}/${file.path}`),
    })),
  );
  return [...skill.files, ...nested];
}

/** Zip readers take a backslash for a separator, so `..\x` would be written outside the skill. */
export function fitsInZip(file: BundledFile): boolean {
  return !file.path.includes('\\');
}

/** A file's text, with any byte order mark, so that it encodes to the same bytes. Undefined for a binary. */
export function textOf(bytes: Uint8Array): string | undefined {
  return isUtf8(bytes) && !bytes.includes(0) ? Buffer.from(bytes).toString() : undefined;
}
