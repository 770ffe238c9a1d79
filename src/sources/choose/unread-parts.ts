import type { FileSource } from '../../files/file-source.ts';
import { readConfig } from '../../library/read/read-config.ts';
import { messageOf } from '../../model/errors.ts';
import type { Library } from '../../model/library.ts';
import { isWithin } from '../../model/paths.ts';

/** A warning for each part of a source that was not read, and so may change what all of it is. */
export async function unreadParts(tree: FileSource, library: Library, folder = '.'): Promise<string[]> {
  const isInSkill = (location: string) => library.skills.some(({ path }) => isWithin(path, location));
  const submodules = tree.skipped.flatMap(({ path, reason }) =>
    reason === 'submodule' && isWithin(folder, path) && !isInSkill(path)
      ? `${path} is a submodule, so any skills in it are left out. To take them, name its repository.`
      : [],
  );
  const manifests = library.facts.flatMap(({ kind, location }) =>
    kind === 'plugin-json' ? `${location} is not valid JSON, so plugins may be missing or incomplete.` : [],
  );
  const config = await readConfig(tree).then(
    () => [],
    (error: unknown) => [`Its config was not read in full, so check what was taken. ${messageOf(error)}`],
  );
  return [...submodules, ...manifests, ...config];
}
