import { posix } from 'node:path';
import type { FileSource } from '../../files/file-source.ts';
import { textOf } from '../../files/json-tree.ts';
import type { Fact } from '../../model/facts.ts';
import { ancestorsOf, type LibraryPath } from '../../model/paths.ts';
import type { Marketplace, RemoteSource } from '../../model/plugin.ts';
import { generatedAmong } from '../discover/received.ts';
import { reportClaudeFaults } from './claude-faults.ts';
import { borrowedFiles, componentsOf, skillFoldersOf, type Component } from './components.ts';
import { folderOfManifest, isManifest, MANIFEST_FILES, MARKETPLACE_FILES } from './formats.ts';
import type { JsonReader } from './json-reader.ts';
import { ManifestFile, type Description } from './manifest-file.ts';
import { readMarketplace, type Entry } from './read-marketplace.ts';
import type { Tree } from './tree.ts';

export interface DeclaredPlugin {
  name: string;
  root?: LibraryPath;
  remote?: RemoteSource;
  /** Its entries, then its manifests. */
  descriptions: Description[];
  components: Component[];
  skillFolders: LibraryPath[];
  /** From each of its files that lie outside its folder, to the path that it has in the plugin. */
  borrowed?: Map<LibraryPath, string>;
}

/** What the manifests say. It follows from their bytes and the names of the other files. */
export interface Declared {
  marketplaces: Marketplace[];
  plugins: DeclaredPlugin[];
  facts: Fact[];
}

export interface Reading {
  source: FileSource;
  read: JsonReader;
  treeOf(): Tree;
}

/** What is declared in the folder `home`, of which `own` holds the files that count. A plugin with none of them is left out. */
export async function readDeclared(
  { source, read, treeOf }: Reading,
  home: LibraryPath,
  own: LibraryPath[],
): Promise<Declared> {
  const marketplaceFiles = MARKETPLACE_FILES.map(
    ([path, format]) => [posix.join(home, path), format] as const,
  );
  const manifests = new Set(own.filter(isManifest));
  const declared: Declared = { marketplaces: [], plugins: [], facts: [] };
  const { marketplaces, plugins, facts } = declared;
  for (const [location, format] of marketplaceFiles) {
    if (
      source.skipped.some(
        ({ path, reason }) => reason === 'link-broken' && [location, posix.dirname(location)].includes(path),
      )
    )
      facts.push({
        kind: 'plugin-json',
        location,
        format,
        cause: 'it is a symbolic link that leads nowhere',
      });
  }
  if (manifests.size === 0) return declared;
  const tree = treeOf();
  const ownFolders = new Set([...new Set(own.map(posix.dirname))].flatMap((at) => [at, ...ancestorsOf(at)]));

  const listings: { file: ManifestFile; entries: Entry[] }[] = [];
  for (const [location, format] of marketplaceFiles.filter(([location]) => manifests.has(location))) {
    const file = new ManifestFile(location, format, await read(location), facts);
    const { marketplace, entries } = readMarketplace(file, tree, home);
    marketplaces.push(marketplace);
    listings.push({ file, entries });
    addEntries(
      plugins,
      entries.filter(({ root, remote }) => remote ?? (root !== undefined && ownFolders.has(root))),
    );
  }

  const listed = new Set(plugins.flatMap(({ root }) => root ?? []));
  const roots = new Set(listed);
  const candidates = [...new Set([...manifests].flatMap((location) => folderOfManifest(location) ?? []))];
  const manifestsAt = new Map<LibraryPath, Description[]>();
  const isGenerated = generatedAmong(own);
  for (const root of candidates.sort((left, right) => ancestorsOf(left).length - ancestorsOf(right).length)) {
    // A manifest inside a skill or another plugin is an example or a test.
    const isInner = ancestorsOf(root).some(
      (above) => tree.isSkill(above) || (above !== home && roots.has(above)),
    );
    if ((isInner || isGenerated(`${root}/plugin.json`)) && !listed.has(root)) continue;
    const found: Description[] = [];
    for (const [path, format] of MANIFEST_FILES) {
      const location = posix.join(root, path);
      if (!manifests.has(location)) continue;
      const json = await read(location);
      // Many other programs have a plugin.json.
      const isOurs = listed.has(root) || textOf(json.top, '$schema')?.includes('agent-plugins.org');
      if (path === 'plugin.json' && !isOurs) continue;
      const isClaudes = ({ file }: Pick<Description, 'file'>) => file.format === 'claude';
      const isVetted =
        path === 'plugin.json' &&
        !found.some(isClaudes) &&
        listings.find(isClaudes)?.entries.some((entry) => entry.root === root);
      const file = new ManifestFile(location, format, json, facts, isVetted ? 'claude' : format);
      file.check('manifest');
      found.push({ kind: 'manifest', file, node: file.top });
    }
    if (found.length === 0) continue;
    manifestsAt.set(root, found);
    roots.add(root);
    if (listed.has(root)) continue;
    const name = found.flatMap(({ node }) => textOf(node, 'name') ?? [])[0];
    const folderName = root === '.' ? source.name : posix.basename(root);
    plugins.push({ name: name ?? folderName, root, descriptions: [], components: [], skillFolders: [] });
  }

  for (const plugin of plugins) {
    const { name, root, descriptions } = plugin;
    if (root === undefined) continue;
    descriptions.push(...(manifestsAt.get(root) ?? []));
    const placed = { name, root, home, descriptions };
    plugin.components = componentsOf(placed, tree);
    plugin.skillFolders = skillFoldersOf(placed, plugin.components, tree);
    plugin.borrowed = borrowedFiles(placed, own);
  }
  reportClaudeFaults(plugins, tree);
  for (const { file, entries } of listings) reportOmitted(file, entries, manifestsAt);
  return declared;
}

/** Marketplaces for several agents list the same plugins, by the same name or else by the same folder. */
function addEntries(plugins: DeclaredPlugin[], entries: Entry[]): void {
  const byName = new Map(plugins.map((plugin) => [plugin.name, plugin]));
  const names = new Set(entries.map(({ name }) => name));
  const byRoot = new Map(
    plugins.filter(({ name }) => !names.has(name)).map((plugin) => [plugin.root, plugin]),
  );
  const seen = new Set<string>();
  for (const entry of entries) {
    const { name, root, remote } = entry;
    if (seen.has(name)) continue;
    seen.add(name);
    const known = byName.get(name) ?? (root === undefined ? undefined : byRoot.get(root));
    if (known && (root === undefined || known.root === root)) known.descriptions.push(entry);
    else if (!known)
      plugins.push({ name, root, remote, descriptions: [entry], components: [], skillFolders: [] });
    if (known) byRoot.delete(known.root);
  }
}

/** A marketplace should list each plugin that has a manifest for its agent. */
function reportOmitted(
  marketplace: ManifestFile,
  entries: Entry[],
  manifestsAt: Map<LibraryPath, Description[]>,
) {
  if (marketplace.isBroken || !marketplace.top?.members?.get('plugins')?.items) return;
  const roots = new Set(entries.map(({ root }) => root));
  // An entry may point at this very repository by its address, or have a typo that is reported already.
  const elsewhere = new Set(entries.flatMap(({ name, root }) => (root === undefined ? name : [])));
  for (const [root, manifests] of manifestsAt) {
    const { file, node } = manifests.find(({ file }) => file.format === marketplace.format) ?? {};
    const plugin = textOf(node, 'name') ?? posix.basename(root);
    if (file && node && !roots.has(root) && !elsewhere.has(plugin))
      file.report(node, { kind: 'plugin-omitted', plugin, root, marketplace: marketplace.location });
  }
}
