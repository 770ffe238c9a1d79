import type { FileSource } from '../../files/file-source.ts';
import { readDeclared } from '../../library/plugins/declared.ts';
import { jsonReader } from '../../library/plugins/json-reader.ts';
import { isWithin, type LibraryPath } from '../../model/paths.ts';
import { UPSTREAM_FOLDER } from '../../pins/layout.ts';

/** From the folder of each skill in a source to the names of the plugins that have it. */
export async function pluginsBySkill(tree: FileSource | undefined): Promise<Map<LibraryPath, string[]>> {
  const byFolder = new Map<LibraryPath, string[]>();
  if (!tree) return byFolder;
  const own = [...tree.files.keys()].filter(
    (location) => !isWithin(UPSTREAM_FOLDER, location) && !/(^|\/)node_modules\//.test(location),
  );
  for (const { name, skillFolders } of (await readDeclared(tree, own, jsonReader(tree))).plugins) {
    for (const folder of skillFolders) byFolder.set(folder, [...(byFolder.get(folder) ?? []), name]);
  }
  return byFolder;
}
