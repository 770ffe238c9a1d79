import { posix } from 'node:path';
import type { FileSource } from '../../files/file-source.ts';
import { readJsonTree, textOf } from '../../files/json-tree.ts';
import { MARKETPLACE_FILES } from '../../library/plugins/formats.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { isWithin, pathFrom } from '../../model/paths.ts';
import { UPSTREAM_FOLDER } from '../../pins/layout.ts';
import { shortPin, type PinnedSource } from '../../pins/manifest.ts';
import { snapshotAt } from '../fetch/fetch-source.ts';
import type { Fetcher } from '../fetch/fetcher.ts';
import { readSkillFiles } from '../fetch/read-skill-files.ts';
import type { SourceSkill } from '../fetch/snapshot.ts';
import { removeFromManifest } from '../store/edit-manifest.ts';
import { realFolderOf, type FetchedSkill } from './fetch-skills.ts';
import { choicesHint, isCalled } from './names.ts';
import { namesOf, pluginsUnder, type SourcePlugin } from './source-plugins.ts';

/** The named plugins, as the source has them at its pin. */
export async function fetchPlugins(
  fetcher: Fetcher,
  source: PinnedSource,
  names: string[],
): Promise<Map<string, FetchedSkill>> {
  const fetched = new Map<string, FetchedSkill>();
  if (names.length === 0) return fetched;
  const snapshot = await snapshotAt(fetcher, source);
  const [offered, skills] = [
    await pluginsUnder(snapshot, source.path),
    await snapshot.skillsUnder(undefined),
  ];
  const unwanted = skills.filter((skill) => skill.internal || isCalled(skill, source.except));
  for (const name of names) {
    const plugin = pluginCalled(fetcher, source, offered, name);
    const label = `The plugin "${name}" in ${source.name} at ${shortPin(source.pin)}`;
    if (snapshot.tree)
      fetched.set(name, await readPlugin(snapshot.tree, plugin, { skills, unwanted }, label));
  }
  return fetched;
}

export function pluginCalled(
  { remedies }: Fetcher,
  { name: source, pin, wholePlugins }: PinnedSource,
  { plugins, elsewhere }: Awaited<ReturnType<typeof pluginsUnder>>,
  name: string,
): SourcePlugin {
  const plugin = plugins.find((offered) => namesOf(offered).includes(name));
  if (plugin) return plugin;
  const drop = wholePlugins.includes(name) ? ` To drop it, run \`${remedies.remove} ${name}\`.` : '';
  throw new SkillsiteError(
    `${source} at ${shortPin(pin)} holds no plugin "${name}".`,
    (elsewhere.includes(name)
      ? 'Its marketplace lists it in another repository. Add that one as a source.'
      : choicesHint(
          name,
          plugins.map((offered) => offered.name),
        )) + drop,
  );
}

/**
 * Every file of the plugin's folder, less the skills that are not wanted or not its own. A plugin at the top shares its
 * folder with the rest of the repository, so of that only what the source would publish comes along.
 */
async function readPlugin(
  tree: FileSource,
  { name, otherNames, from, plugin, parts: published }: SourcePlugin,
  { skills, unwanted }: Record<'skills' | 'unwanted', SourceSkill[]>,
  label: string,
): Promise<FetchedSkill> {
  const isIn = (folders: string[], location: string) => folders.some((folder) => isWithin(folder, location));
  const held = Object.values(plugin.skillFolders);
  const others = skills.filter(
    (skill) => posix.dirname(skill.from) === posix.join(from, 'skills') && !held.includes(skill.from),
  );
  const dropped = [...unwanted, ...others].map((skill) => skill.from).filter((folder) => folder !== from);
  const own = held.filter((folder) => !isIn(dropped, folder));
  const marketplaces = MARKETPLACE_FILES.map(([path]) => posix.join(from, path));
  const manifests = plugin.declarations.flatMap(({ kind, location }) =>
    kind === 'manifest' ? location : [],
  );
  const parts = new Map([
    ...manifests.map((at) => [at, pathFrom(from, at)] as const),
    ...published.map((file) => [file.location, file.path] as const),
  ]);

  /** Where a file of the source goes in the plugin, if it does. */
  function pathOf(location: string): string | undefined {
    const real = tree.files.get(location)?.realPath ?? location;
    if (
      isIn([...dropped, ...marketplaces, UPSTREAM_FOLDER], location) ||
      unwanted.some((skill) => isWithin(skill.from, real) && skill.from !== from)
    )
      return undefined;
    const skill = own.filter((folder) => isWithin(folder, location)).sort()[0];
    if (isWithin(from, location) && (from !== '.' || skill !== undefined))
      return location === from ? '.' : pathFrom(from, location);
    // A skill that a build step would copy in.
    return skill === undefined
      ? parts.get(location)
      : posix.join('skills', posix.basename(skill), pathFrom(skill, location));
  }
  const locations = new Map(
    [...tree.files.keys()].flatMap((location) => {
      const path = pathOf(location);
      return path === undefined ? [] : [[path, location]];
    }),
  );
  const { files, warnings } = await readSkillFiles(
    {
      ...tree,
      files: new Map(
        [...locations].map(([path, location]) => [
          path,
          tree.files.get(location) ?? { size: 0, executable: false },
        ]),
      ),
      skipped: tree.skipped.filter(({ path }) => pathOf(path) !== undefined),
      read: (path) => tree.read(locations.get(path) ?? path),
    },
    label,
    'plugin',
  );

  // A path to a skill that stays behind would name it, and fail the plugin.
  const isDropped = (path: unknown) => typeof path === 'string' && isIn(dropped, posix.join(from, path, '.'));
  for (const file of manifests.flatMap((location) => files.get(pathFrom(from, location)) ?? [])) {
    const text = Buffer.from(file.bytes).toString();
    const pruned = removeFromManifest(text, ['skills'], isDropped);
    if (pruned !== text) file.bytes = Buffer.from(pruned);
  }
  const entries: Record<string, Record<string, unknown>> = {};
  for (const { kind, format, location, name: listedAs } of plugin.declarations) {
    if (kind !== 'entry') continue;
    const listed = readJsonTree(await tree.read(location)).top?.members?.get('plugins')?.items;
    const members = [...(listed?.find((entry) => textOf(entry, 'name') === listedAs?.text)?.members ?? [])];
    entries[format] ??= Object.fromEntries(
      members
        .filter(([key]) => key !== 'name' && key !== 'source')
        .map(([key, { value }]) => [
          key,
          key === 'skills' ? [value].flat().filter((path) => !isDropped(path)) : value,
        ]),
    );
  }
  return {
    from,
    files,
    warnings,
    license: plugin.license,
    plugin: { name, ...(otherNames.length > 0 && { otherNames }), entries },
    places: Object.fromEntries(own.map((folder) => [pathOf(folder) ?? '.', realFolderOf(tree, folder)])),
  };
}
