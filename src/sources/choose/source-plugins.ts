import type { Library } from '../../model/library.ts';
import { isWithin } from '../../model/paths.ts';
import type { Plugin, PluginFile } from '../../model/plugin.ts';
import { isTestPlugin } from '../../library/discover/fixtures.ts';
import type { Snapshot } from '../fetch/snapshot.ts';

/** A public plugin that lies in the source itself. */
export interface SourcePlugin {
  name: string;
  /** Those of other entries for the same plugin, and those that it once had. */
  otherNames: string[];
  from: string;
  plugin: Plugin;
  /** Its files outside its skills that the source means to publish. */
  parts: PluginFile[];
}

export const namesOf = ({ name, otherNames }: Pick<SourcePlugin, 'name' | 'otherNames'>) => [
  name,
  ...otherNames,
];

/** The plugins under `path`. `elsewhere` names those that its marketplaces list in other repositories. */
export async function pluginsUnder(
  snapshot: Snapshot,
  path?: string,
): Promise<{ plugins: SourcePlugin[]; elsewhere: string[] }> {
  const library = await snapshot.library?.(path);
  if (!library?.plugins.length) return { plugins: [], elsewhere: [] };
  const { publishedLibrary } = await import('../../library/published/published-library.ts');
  const published = publishedLibrary(library);
  const shown = new Map(
    published.plugins.map(({ slug, files }) => [slug, new Set(files.map(({ location }) => location))]),
  );
  const offered = library.plugins.filter((plugin) => shown.has(plugin.slug) && !isTestPlugin(plugin, path));

  const alike = new Map<string, Plugin[]>();
  for (const plugin of offered.filter(({ root }) => root !== undefined && isWithin(path ?? '.', root)))
    alike.set(contentsOf(plugin), [...(alike.get(contentsOf(plugin)) ?? []), plugin]);
  const renames = renamesIn(library);
  const plugins = [...alike.values()].flatMap((same) => {
    const isOwnName = ({ name, declarations }: Plugin) =>
      declarations.some((each) => each.kind === 'manifest' && each.name?.text === name);
    const [plugin = same[0]] = same.filter(isOwnName);
    if (plugin?.root === undefined) return [];
    const names = same.map(({ name }) => name);
    const former = renames.flatMap(([old, now]) => (names.includes(now) ? old : []));
    const otherNames = [...new Set([...names, ...former])].filter((name) => name !== plugin.name);
    // Another agent's marketplace may list it under one of its other names.
    const declarations = [plugin, ...same].flatMap((each) => each.declarations);
    // A file with a key comes along, so that the hub's own checks report it.
    const parts = plugin.files.filter(
      ({ location }) => shown.get(plugin.slug)?.has(location) || published.leftOut().keys.includes(location),
    );
    return [{ name: plugin.name, otherNames, from: plugin.root, plugin: { ...plugin, declarations }, parts }];
  });
  return {
    plugins,
    elsewhere: offered.flatMap(({ name, remote }) => (remote && path === undefined ? name : [])),
  };
}

/** The same for two entries that install the same things. */
function contentsOf({ root, skillFolders, hooks, servers, definition }: Plugin): string {
  const { agents, commands, outputStyles, workflows, dependencies } = definition;
  const automation = [...hooks, ...servers].flatMap(({ definitions }) =>
    definitions.map(({ value }) => value),
  );
  return JSON.stringify([
    root,
    skillFolders,
    automation,
    agents,
    commands,
    outputStyles,
    workflows,
    dependencies,
  ]);
}

/** Each old name with the last of its successors. */
function renamesIn({ marketplaces, plugins }: Library): [old: string, now: string][] {
  const stated = marketplaces.flatMap(({ renames = {} }) => Object.entries(renames));
  const next = new Map(stated.filter(([old]) => !plugins.some(({ name }) => name === old)));
  // No chain is longer than the list, unless it loops.
  return [...next.keys()].map((old) => [old, stated.reduce((name) => next.get(name) ?? name, old)]);
}
