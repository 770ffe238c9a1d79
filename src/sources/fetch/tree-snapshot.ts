import { posix } from 'node:path';
import type { FileEntry, FileSource } from '../../files/file-source.ts';
import { ancestorsOf, isWithin, pathFrom } from '../../model/paths.ts';
import { compareText, slugify } from '../../model/text.ts';
import { isSkillFolderName } from '../../pins/manifest.ts';
import { readLicenses } from './licenses.ts';
import type { OfferedSkill, Snapshot } from './snapshot.ts';
import { skillsOfSource } from './source-skills.ts';

/** A commit or an unpacked archive. */
export function treeSnapshot(tree: FileSource, pin: string): Snapshot {
  const byPath = new Map<string | undefined, Promise<Map<string, OfferedSkill[]>>>();
  return {
    pin,
    tree,
    skillsUnder(path) {
      const offered = byPath.get(path) ?? offerSkills(tree, path);
      byPath.set(path, offered);
      return offered;
    },
    licensesFor: (paths) => readLicenses(tree, paths),
    fileAsSkill: (from) =>
      tree.files.has(from)
        ? { from, listed: false, open: async () => asOneFileSkill(tree, from) }
        : undefined,
  };
}

async function offerSkills(tree: FileSource, path: string | undefined): Promise<Map<string, OfferedSkill[]>> {
  const skills = (await skillsOfSource(tree, path)).sort(
    (left, right) =>
      left.location.length - right.location.length || compareText(left.location, right.location),
  );
  const subtreeAt = subtrees(
    tree,
    skills.map(({ location }) => location),
  );

  const offered = new Map<string, OfferedSkill[]>();
  for (const skill of skills) {
    const { location: from, oneFile, folderName, document, listed, internal } = skill;
    const declared = document.frontmatter.fields.get('name')?.value;
    const declaredName = typeof declared === 'string' ? declared : undefined;
    const name =
      from !== '.' && isSkillFolderName(folderName) ? folderName : slugify(declaredName ?? folderName);
    const open = async () => (oneFile ? asOneFileSkill(tree, from) : subtreeAt(from));
    if (name)
      offered.set(name, [...(offered.get(name) ?? []), { from, declaredName, listed, internal, open }]);
  }
  return offered;
}

/** Gives any of `folders` as a tree of its own, after one pass over the files for all of them. */
function subtrees(tree: FileSource, folders: string[]): (folder: string) => FileSource {
  const contents = new Map(folders.map((folder) => [folder, new Map<string, FileEntry>()]));
  for (const [path, entry] of tree.files)
    for (const folder of ancestorsOf(path)) contents.get(folder)?.set(pathFrom(folder, path), entry);
  return (folder) => ({
    ...tree,
    files: contents.get(folder) ?? new Map(),
    skipped: tree.skipped.filter(({ path }) => isWithin(folder, path)),
    read: (path) => tree.read(posix.join(folder, path)),
  });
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
