import { posix } from 'node:path';
import type { FileSource } from '../../files/file-source.ts';
import { ancestorsOf, isWithin, pathFrom } from '../../model/paths.ts';
import type { Files } from '../../files/memory-source.ts';
import { limits } from '../../model/limits.ts';
import { compareText, slugify } from '../../model/text.ts';
import { isLicenseFile, UPSTREAM_FOLDER } from '../../pins/layout.ts';
import { isSkillFolderName } from '../../pins/manifest.ts';
import { frontmatterText } from './frontmatter-text.ts';
import type { OfferedSkill, Snapshot } from './snapshot.ts';

/** A SKILL.md below one of these, in another skill, is a sample. */
const SUPPORTING_FOLDER = /(^|\/)(references|assets|scripts|examples|templates)\//;

/** A commit or an unpacked archive. `topName` names a tree that is one nameless skill. */
export function treeSnapshot(tree: FileSource, pin: string, topName: string): Snapshot {
  return {
    pin,
    skillsUnder: (path) => findSkills(tree, path, topName),
    licensesFor: (paths) => readLicenses(tree, paths),
  };
}

async function findSkills(
  tree: FileSource,
  path: string | undefined,
  topName: string,
): Promise<Map<string, OfferedSkill[]>> {
  const paths = [...tree.files.keys()].filter((file) => !/(^|\/)node_modules\//.test(file));
  const entries = new Map(
    paths
      .filter((file) => /(^|\/)skill\.md$/i.test(file))
      .reverse()
      .map((file) => [posix.dirname(file), file]),
  );
  const parentOf = (from: string) => ancestorsOf(from).find((folder) => entries.has(folder));
  const loose = paths.filter(
    (file) =>
      /\.md$/i.test(file) &&
      (posix.dirname(file) === path || /(^|\/)skills\/[^/]+$/.test(file)) &&
      parentOf(file) === undefined,
  );

  const found = await Promise.all(
    [...entries, ...loose.map((file) => [file, file] as const)]
      .filter(([from]) => isWithin(path ?? '.', from))
      .map(async ([from, entry]) => {
        const parent = parentOf(from);
        if (parent !== undefined && SUPPORTING_FOLDER.test(pathFrom(parent, entry))) return [];
        const bytes =
          (tree.files.get(entry)?.size ?? 0) <= limits.markdownBytes
            ? await tree.read(entry)
            : new Uint8Array();
        if (from === entry && !frontmatterText(bytes, 'description')) return [];
        const folderName =
          from === '.' ? '' : posix.basename(from).replace(from === entry ? /\.md$/i : '', '');
        const name = isSkillFolderName(folderName)
          ? folderName
          : slugify(frontmatterText(bytes, 'name') ?? (folderName || topName));
        const nested = parent !== undefined && isWithin(path ?? '.', parent);
        return name ? [{ name, from, nested, oneFile: from === entry }] : [];
      }),
  );

  // As in a library, `skills/` is the place to look where it holds any; the source's own base layer is not its to offer.
  const skills = found
    .flat()
    .sort((left, right) => left.from.length - right.from.length || compareText(left.from, right.from));
  const home =
    path ?? (!entries.has('.') && skills.some(({ from }) => isWithin('skills', from)) ? 'skills' : '.');
  const offered = new Map<string, OfferedSkill[]>();
  for (const { name, from, nested, oneFile } of skills) {
    const listed =
      !nested && isWithin(home, from) && (path !== undefined || !isWithin(UPSTREAM_FOLDER, from));
    const open = async () => (oneFile ? asOneFileSkill(tree, from) : subtree(tree, from));
    offered.set(name, [...(offered.get(name) ?? []), { from, listed, open }]);
  }
  return offered;
}

function subtree(tree: FileSource, folder: string): FileSource {
  const files = [...tree.files].filter(([path]) => isWithin(folder, path));
  return {
    ...tree,
    files: new Map(files.map(([path, entry]) => [pathFrom(folder, path), entry])),
    skipped: tree.skipped.filter(({ path }) => isWithin(folder, path)),
    read: (path) => tree.read(posix.join(folder, path)),
  };
}

function asOneFileSkill(tree: FileSource, file: string): FileSource {
  const entry = tree.files.get(file);
  return {
    ...tree,
    files: new Map(entry && [['SKILL.md', entry]]),
    skipped: [],
    read: () => tree.read(file),
  };
}

/** Those of a folder below the top, such as a plugin's, get that folder's name added. */
async function readLicenses(tree: FileSource, paths: string[]): Promise<Files> {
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
