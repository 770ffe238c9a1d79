// The faults that show only when a plugin's entry, its manifest and its folder are read together.
import { posix } from 'node:path';
import satisfies from 'semver/functions/satisfies.js';
import { oneOrMany, textOf } from '../../files/json-tree.ts';
import { isWithin, type LibraryPath } from '../../model/paths.ts';
import type { Component } from './components.ts';
import { dependencyIn } from './dependencies.ts';
import type { Description } from './manifest-file.ts';
import type { Tree } from './tree.ts';

interface Described {
  name: string;
  root?: LibraryPath;
  descriptions: Description[];
  components: Component[];
}

/** An entry that is not strict may give none of these beside a plugin.json. */
const CONFLICTING = ['skills', 'agents', 'commands', 'hooks', 'outputStyles', 'themes'];

const claudes = ({ descriptions }: Described, wanted: Description['kind']) =>
  descriptions.find(({ kind, file }) => kind === wanted && file.format === 'claude');

export function reportClaudeFaults(plugins: Described[], tree: Tree): void {
  const listed = new Map(
    plugins.filter((plugin) => claudes(plugin, 'entry')).map((plugin) => [plugin.name, plugin]),
  );
  for (const plugin of plugins) {
    const [entry, manifest] = [claudes(plugin, 'entry'), claudes(plugin, 'manifest')];
    if (entry && manifest) reportOverlap(plugin.name, entry, manifest);
    if (manifest) reportHiddenFolders(plugin, manifest, tree);
    if (entry)
      for (const stating of [entry, manifest ?? []].flat()) reportDependencies(stating, entry, listed);
  }
}

function reportOverlap(
  plugin: string,
  { file, node }: Description,
  { file: { location } }: Description,
): void {
  const [strict, experimental, servers] = ['strict', 'experimental', 'mcpServers'].map((key) =>
    node?.members?.get(key),
  );
  const declares = CONFLICTING.some((key) => node?.members?.has(key)) || experimental?.members?.has('themes');
  if (strict?.value === false && declares)
    file.report(strict, { kind: 'plugin-conflict', plugin, manifest: location });
  if (servers) file.report(servers, { kind: 'plugin-unread', reason: 'entry-servers', path: location });
}

/** A manifest's own list takes the place of the usual folder. */
function reportHiddenFolders(
  { root = '.', components }: Described,
  { file, node }: Description,
  tree: Tree,
): void {
  for (const key of ['agents', 'commands']) {
    const list = node?.members?.get(key);
    if (!list) continue;
    const isListed = (found: LibraryPath) =>
      components.some(
        (part) => part.file.format === 'claude' && part.location && isWithin(part.location, found),
      );
    const hidden = tree
      .filesIn(posix.join(root, key))
      .find((found) => /(?<!\/readme)\.md$/i.test(found) && !isListed(found));
    if (hidden) file.report(list, { kind: 'plugin-unread', reason: 'hidden-folder', path: hidden });
  }
}

function reportDependencies(
  { file, node }: Description,
  entry: Description,
  listed: Map<string, Described>,
): void {
  const marketplace = entry.file.top;
  const allowed = oneOrMany(marketplace?.members?.get('allowCrossMarketplaceDependenciesOn')).map(
    ({ value }) => value,
  );
  for (const item of node?.members?.get('dependencies')?.items ?? []) {
    const { name, marketplace: from, version: range } = dependencyIn(item.value) ?? {};
    if (!name) continue;
    const fault = { kind: 'plugin-dependency', name } as const;
    const needed = listed.get(name);
    if (from !== undefined && from !== textOf(marketplace, 'name')) {
      if (!allowed.includes(from))
        file.report(item, { ...fault, name: `${name}@${from}`, problem: 'other-marketplace' });
    } else if (!needed) {
      if (!textOf(marketplace?.members?.get('renames'), name))
        file.report(item, { ...fault, problem: 'unlisted' });
    } else if (range && needed.root !== undefined) {
      const version =
        textOf(claudes(needed, 'manifest')?.node, 'version') ??
        textOf(claudes(needed, 'entry')?.node, 'version');
      if (!satisfies(version ?? '', range)) file.report(item, { ...fault, problem: 'version', range });
    }
  }
}
