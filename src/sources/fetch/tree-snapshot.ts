import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import type { FileEntry, FileSource } from '../../files/file-source.ts';
import { overlaySource } from '../../files/overlay-source.ts';
import { findSkills } from '../../library/discover/find-skills.ts';
import { internalMarkOf } from '../../library/read/internal-mark.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { remembered } from '../../model/lazy.ts';
import type { Library } from '../../model/library.ts';
import { ancestorsOf, isWithin, pathFrom, shortPathFrom } from '../../model/paths.ts';
import { compareText, slugify } from '../../model/text.ts';
import { LOCK_FILE, MANIFEST_FILE, UPSTREAM_FOLDER } from '../../pins/layout.ts';
import { isSkillFolderName } from '../../pins/manifest.ts';
import type { Snapshot, SourceSkill } from './snapshot.ts';
import { sourceLibrary } from './source-library.ts';
import { isAmongTests, isTestPlugin } from '../../library/discover/fixtures.ts';

/** A commit, an unpacked archive or a folder. */
export function treeSnapshot(tree: FileSource, pin: string): Snapshot {
  const library = remembered((path?: string) => ownLibrary(withoutPackages(tree), path));
  const skillsUnder = remembered(async (path: string | undefined) =>
    skillsIn(tree, await library(path), path),
  );
  return { pin, tree, library, skillsUnder };
}

function withoutPackages(tree: FileSource): FileSource {
  return { ...tree, files: new Map([...tree.files].filter(([path]) => !/(^|\/)node_modules\//.test(path))) };
}

/** What a source has vendored is not its own. A config that we cannot read, such as a later version's, must keep nobody from the skills. */
async function ownLibrary(tree: FileSource, path?: string): Promise<Library> {
  const own = overlaySource(tree, new Set([MANIFEST_FILE, LOCK_FILE]), new Map());
  return sourceLibrary(own, path).catch(async (error: unknown) => {
    if (!(error instanceof SkillsiteError)) throw error;
    // What it keeps out must stay out.
    const text = own.files.has(CONFIG_FILE) ? new TextDecoder().decode(await own.read(CONFIG_FILE)) : '';
    const { roots, exclude } = Object(parse(text)) as Record<string, unknown>;
    const file = { bytes: Buffer.from(JSON.stringify({ roots, exclude })), executable: false };
    return sourceLibrary(overlaySource(own, new Set([CONFIG_FILE]), new Map([[CONFIG_FILE, file]])), path);
  });
}

/** Every skill under `path`, nearest first. Those that `skillsite list` shows are listed, and a nested one comes with its parent. */
async function skillsIn(tree: FileSource, library: Library, path?: string): Promise<SourceSkill[]> {
  const roots = path === undefined ? [undefined, ...(library.config.roots ? library.roots : [])] : [path];
  const inRoots = await Promise.all(roots.map((root) => findSkills(withoutPackages(tree), root)));
  const found = new Map(inRoots.flat().map((skill) => [skill.location, skill]));
  const shown = new Set(library.skills.map((skill) => skill.path));
  const isShown = (from: string) => shown.has(from) || isWithin(UPSTREAM_FOLDER, path ?? '.');
  const subtreeAt = subtrees(tree, [...found.keys()]);

  return [...found.values()]
    .sort(
      (left, right) =>
        left.location.length - right.location.length || compareText(left.location, right.location),
    )
    .flatMap(({ location: from, oneFile, folderName, document, parent }) => {
      const declared = document.frontmatter.fields.get('name')?.value;
      const declaredName = typeof declared === 'string' ? declared : undefined;
      const name =
        from !== '.' && isSkillFolderName(folderName) ? folderName : slugify(declaredName ?? folderName);
      const internal = internalMarkOf(document) !== undefined;
      const plugins = library.plugins.filter(
        ({ skillFolders }) => Object.hasOwn(skillFolders, from) || Object.values(skillFolders).includes(from),
      );
      // A plugin that only borrows a skill does not license it.
      const { root, license } =
        plugins.findLast(({ root, license }) => license && root && isWithin(root, from)) ?? {};
      const home = library.roots.findLast((folder) => isWithin(folder, from));
      const fixture = isAmongTests(from, home) && plugins.every((plugin) => isTestPlugin(plugin, path));
      const skill: SourceSkill = {
        name,
        declaredName,
        from,
        plugins: plugins.map((plugin) => plugin.name),
        pluginLicense: root && license ? { folder: root, name: license } : undefined,
        internal,
        fixture,
        listed: !internal && !fixture && parent === undefined && isShown(from),
        open: async () => (oneFile ? asOneFileSkill(tree, from) : subtreeAt(from)),
      };
      return name ? [skill] : [];
    });
}

/** Gives any of `folders` as a tree of its own, after one pass over the files for all of them. */
export function subtrees(tree: FileSource, folders: string[]): (folder: string) => FileSource {
  const contents = new Map(folders.map((folder) => [folder, new Map<string, FileEntry>()]));
  for (const [path, entry] of tree.files)
    for (const folder of ancestorsOf(path))
      contents.get(folder)?.set(pathFrom(folder, path), {
        ...entry,
        realPath: entry.realPath && shortPathFrom(folder, entry.realPath),
      });
  return (folder) => ({
    ...tree,
    files: contents.get(folder) ?? new Map(),
    skipped: tree.skipped
      .filter(({ path }) => isWithin(folder, path))
      .map((entry) => ({ ...entry, path: pathFrom(folder, entry.path) })),
    read: (path) => tree.read(posix.join(folder, path)),
  });
}

export function asOneFileSkill(tree: FileSource, file: string): FileSource {
  const entry = tree.files.get(file);
  return {
    ...tree,
    files: new Map(entry && [['SKILL.md', entry]]),
    skipped: [],
    read: () => tree.read(file),
  };
}
