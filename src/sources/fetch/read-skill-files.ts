import { SITE_MARKER, type FileSource } from '../../files/file-source.ts';
import { readFolder } from '../../files/memory-source.ts';
import { isSafePath } from '../../files/safe-path.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { limits } from '../../model/limits.ts';
import type { Files } from '../../model/memory-files.ts';
import { ancestorsOf } from '../../model/paths.ts';
import { formatBytes, formatCount } from '../../model/text.ts';
import { isFinderLitter } from '../../pins/drift.ts';

export interface SkillFiles {
  files: Files;
  /** What could not be copied as the author meant it. */
  warnings: string[];
}

/** A copied skill lies three folders deep, as in `upstream/<source>/<skill>`. */
const SKILL_DEPTH = 3;
const TOO_DEEP = `would lie more than ${limits.folderDepth} folders deep`;
const LFS_POINTER = 'version https://git-lfs.github.com/spec/v1';

/** The files of a fetched skill or plugin. One that could not be written safely, or is past a limit, is refused. */
export async function readSkillFiles(tree: FileSource, label: string, what = 'skill'): Promise<SkillFiles> {
  const refuse = (fault: string) =>
    new SkillsiteError(
      `${label} is refused: ${fault}.`,
      `Leave that ${what} out, or ask its owner to fix it.`,
    );
  const warnings = tree.skipped.map(({ path, reason }) => {
    if (reason === 'link-leads-out') throw refuse(`the link ${path} leads out of the source`);
    if (reason === 'too-many-links') throw refuse(`links such as ${path} add too many files`);
    if (reason === 'too-deep') throw refuse(`${path} ${TOO_DEEP}`);
    return `${path} is a ${reason === 'submodule' ? 'submodule' : 'broken link'}, and is left out.`;
  });

  // A library never reads these folders, so they could not be verified.
  const unread = new Set(
    [...tree.files.keys()].flatMap((path) => /^(.*?\/)??node_modules(\/|$)/.exec(path)?.[0] ?? []),
  );
  for (const folder of unread) warnings.push(`${folder} holds installed packages, and is left out.`);
  const kept = [...tree.files].filter(
    ([path]) => !isFinderLitter(path) && !/(^|\/)node_modules(\/|$)/.test(path),
  );

  let total = 0;
  const byFoldedPath = new Map<string, string>();
  for (const [path, { size }] of kept) {
    if (
      !isSafePath(path) ||
      path.split('/').some((name) => name === SITE_MARKER || Buffer.byteLength(name) > 255)
    )
      throw refuse(`the path ${JSON.stringify(path)} is not safe to write`);
    const folders = ancestorsOf(path);
    if (folders.length > limits.folderDepth - SKILL_DEPTH + 1) throw refuse(`${path} ${TOO_DEEP}`);
    const clash = folders.find((folder) => tree.files.has(folder));
    if (clash) throw refuse(`${clash} is both a file and a folder`);
    if (size > limits.fileBytes) throw refuse(`${path} is larger than ${formatBytes(limits.fileBytes)}`);
    if ((total += size) > limits.skillBytes)
      throw refuse(`it is larger than ${formatBytes(limits.skillBytes)}`);
    const twin = byFoldedPath.get(path.normalize().toLowerCase());
    if (twin) warnings.push(`${twin} and ${path} are one file on macOS and Windows.`);
    byFoldedPath.set(path.normalize().toLowerCase(), path);
  }
  if (kept.length > limits.skillFiles)
    throw refuse(`it has more than ${formatCount(limits.skillFiles)} files`);
  if (what === 'skill' && !byFoldedPath.has('skill.md')) throw refuse('it has no SKILL.md at its top');

  const files = await readFolder({ ...tree, files: new Map(kept) }, '.');
  for (const [path, { bytes }] of files) {
    if (Buffer.from(bytes.subarray(0, LFS_POINTER.length)).toString() === LFS_POINTER)
      warnings.push(`${path} is a Git LFS pointer, not the file that it stands for.`);
  }
  return { files, warnings };
}
