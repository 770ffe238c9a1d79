import { isUtf8 } from 'node:buffer';
import { pathFrom } from '../model/paths.ts';
import type { Skill, SkillFile } from '../model/skill.ts';
import { compareText } from '../model/text.ts';

export type BundledFile = Pick<SkillFile, 'path' | 'location' | 'size' | 'executable'>;

/** The skill's whole folder, sorted by path. Skills nested in it come along, so that its links to them hold. */
export function bundledFiles(skill: Skill): BundledFile[] {
  const nested = skill.children.flatMap((child) =>
    bundledFiles(child).map((file) => ({
      ...file,
      path: pathFrom(skill.path, child.oneFile ? child.path : `${child.path}/${file.path}`),
    })),
  );
  return [...skill.files, ...nested].sort((left, right) => compareText(left.path, right.path));
}

/** Zip readers take a backslash for a separator, so `..\x` would be written outside the skill. */
export function fitsInZip(file: BundledFile): boolean {
  return !file.path.includes('\\');
}

/** A file's text, with any byte order mark, so that it encodes to the same bytes. Undefined for a binary. */
export function textOf(bytes: Uint8Array): string | undefined {
  return isUtf8(bytes) && !bytes.includes(0) ? Buffer.from(bytes).toString() : undefined;
}
