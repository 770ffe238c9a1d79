import { posix } from 'node:path';
import type { FileSource } from '../../files/file-source.ts';
import { ancestorsOf, isWithin, type LibraryPath } from '../../model/paths.ts';
import { slugify } from '../../model/text.ts';
import type { BaseLayer } from '../../pins/base-layer.ts';
import { sourceFolder } from '../../pins/layout.ts';
import { isSkillFile } from '../discover/discovery.ts';
import { isAmongTests } from '../discover/fixtures.ts';
import { generatedAmong } from '../discover/received.ts';
import { readDeclared, type Declared, type DeclaredPlugin } from './declared.ts';
import { MARKETPLACE_FILES } from './formats.ts';
import type { JsonReader } from './json-reader.ts';
import { Tree } from './tree.ts';
import { once } from '../../model/lazy.ts';

/** What is declared in one folder that has, or could have, a marketplace. Its paths start there and cannot leave it. */
type Home = Declared & { folder: LibraryPath };

/** The plugins of the library's top, of each subfolder with a marketplace of its own, and of each source. */
export async function readAllDeclared(
  source: FileSource,
  { own, vendored }: Record<'own' | 'vendored', LibraryPath[]>,
  base: BaseLayer,
  read: JsonReader,
): Promise<Declared> {
  const reading = { source, read, treeOf: once(() => new Tree(source)) };
  async function homesIn(folder: LibraryPath, locations: LibraryPath[]): Promise<Home[]> {
    const whole = await readDeclared(reading, folder, locations);
    const listed = whole.plugins.flatMap(({ root, descriptions }) =>
      root !== undefined && root !== folder && descriptions.some(({ kind }) => kind === 'entry') ? root : [],
    );
    // Where this marketplace lists what lies in a subfolder, it has the say.
    const inner = innerHomes(folder, locations).filter(
      (home) => !listed.some((root) => isWithin(home, root) || isWithin(root, home)),
    );
    if (inner.length === 0) return [{ ...whole, folder }];
    const rest = locations.filter((location) => !inner.some((home) => isWithin(home, location)));
    const nested = inner.map((home) =>
      homesIn(
        home,
        locations.filter((location) => isWithin(home, location)),
      ),
    );
    return [
      { ...(await readDeclared(reading, folder, rest)), folder },
      ...(await Promise.all(nested)).flat(),
    ];
  }

  const homes = await homesIn('.', own);
  for (const { slug } of base.sources) {
    const folder = sourceFolder(slug);
    const units = new Map(
      base.skills.flatMap(({ path, plugin }) => (plugin && isWithin(folder, path) ? [[path, plugin]] : [])),
    );
    if (units.size === 0) continue;
    const declared = await readDeclared(
      reading,
      folder,
      vendored.filter((location) => isWithin(folder, location)),
    );
    const plugins = declared.plugins.filter(({ root }) => units.has(root ?? ''));
    for (const plugin of plugins) plugin.name = units.get(plugin.root ?? '')?.name ?? plugin.name;
    homes.push({ ...declared, plugins, folder });
  }
  return {
    marketplaces: homes[0]?.marketplaces ?? [],
    facts: [...homes.flatMap(({ facts }) => facts), ...settleNames(homes)],
    plugins: homes.flatMap(({ plugins }) => plugins),
  };
}

/** The outermost subfolders that have a marketplace, less those that are a skill's example, a test or an installed package. */
function innerHomes(top: LibraryPath, locations: LibraryPath[]): LibraryPath[] {
  const homes = new Set(
    locations
      .filter((location) => location.endsWith('/marketplace.json'))
      .flatMap((location) =>
        MARKETPLACE_FILES.flatMap(([path]) =>
          location.endsWith(`/${path}`) ? location.slice(0, -path.length - 1) : [],
        ),
      ),
  );
  homes.delete(top);
  if (homes.size === 0) return [];
  const [skills, isGenerated] = [
    new Set(locations.filter(isSkillFile).map(posix.dirname)),
    generatedAmong(locations),
  ];
  return [...homes].filter(
    (home) =>
      !isAmongTests(`${home}/`, top) &&
      !isGenerated(`${home}/`) &&
      !ancestorsOf(home).some((above) => homes.has(above) || skills.has(above)),
  );
}

export const nameInClash = (home: LibraryPath, name: string) => `${slugify(posix.basename(home))}-${name}`;

/**
 * A plugin is installed by its name, so a name must never pass from one team's plugin to another's. Where homes share
 * one, only the library's top keeps it, and the others each get their folder's name in front.
 */
function settleNames(homes: Home[]): Declared['facts'] {
  const holders = new Map<string, Set<Home>>();
  for (const home of homes)
    for (const { name } of home.plugins) holders.set(name, (holders.get(name) ?? new Set()).add(home));
  const taken = new Set(holders.keys());
  function rename(plugin: DeclaredPlugin, folder: LibraryPath): Declared['facts'] {
    const { name, descriptions } = plugin;
    const [first] = descriptions;
    plugin.name = nameInClash(folder, name);
    if (taken.has(plugin.name)) plugin.name = `${slugify(folder)}-${name}`;
    taken.add(plugin.name);
    if (!first) return [];
    const { location, format } = first.file;
    return [
      {
        kind: 'plugin-renamed',
        location,
        format,
        position: first.node?.position,
        name,
        published: plugin.name,
      },
    ];
  }
  return homes
    .slice(1)
    .flatMap(({ plugins, folder }) =>
      plugins.flatMap((plugin) => ((holders.get(plugin.name)?.size ?? 0) > 1 ? rename(plugin, folder) : [])),
    );
}
