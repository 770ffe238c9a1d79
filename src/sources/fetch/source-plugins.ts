import type { FileSource } from '../../files/file-source.ts';
import { readDeclared, type DeclaredPlugin } from '../../library/plugins/declared.ts';
import { describePlugin } from '../../library/plugins/describe.ts';
import { jsonReader } from '../../library/plugins/json-reader.ts';
import { isWithin, type LibraryPath } from '../../model/paths.ts';
import { UPSTREAM_FOLDER } from '../../pins/layout.ts';
import type { LockedSkill } from '../../pins/lock.ts';

async function pluginsIn(tree: FileSource | undefined): Promise<DeclaredPlugin[]> {
  if (!tree) return [];
  const own = [...tree.files.keys()].filter(
    (location) => !isWithin(UPSTREAM_FOLDER, location) && !/(^|\/)node_modules\//.test(location),
  );
  return (await readDeclared(tree, own, jsonReader(tree))).plugins;
}

/** From the folder of each skill in a source to the names of the plugins that have it. */
export async function pluginsBySkill(tree: FileSource | undefined): Promise<Map<LibraryPath, string[]>> {
  const byFolder = new Map<LibraryPath, string[]>();
  for (const { name, skillFolders } of await pluginsIn(tree)) {
    for (const folder of skillFolders) byFolder.set(folder, [...(byFolder.get(folder) ?? []), name]);
  }
  return byFolder;
}

/** From the folder of each skill to its plugin's licence. A plugin that only borrows a skill does not license it. */
export async function pluginLicenses(
  tree: FileSource | undefined,
): Promise<Map<LibraryPath, LockedSkill['pluginLicense']>> {
  return new Map(
    (await pluginsIn(tree)).flatMap((plugin) => {
      const { root: folder, license: name } = describePlugin(plugin);
      if (folder === undefined || !name) return [];
      return plugin.skillFolders
        .filter((path) => isWithin(folder, path))
        .map((path) => [path, { folder, name }] as const);
    }),
  );
}
