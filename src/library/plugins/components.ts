import { posix } from 'node:path';
import { oneOrMany, textOf, type JsonNode } from '../../files/json-tree.ts';
import { PLUGIN_FORMATS } from '../../model/agents.ts';
import { isWithin, pathFrom, type LibraryPath } from '../../model/paths.ts';
import { isSkillFile } from '../discover/discovery.ts';
import { resolveIn, type Description, type ManifestFile } from './manifest-file.ts';
import type { Tree } from './tree.ts';

const KEYS = [
  'skills',
  'agents',
  'commands',
  'hooks',
  'mcpServers',
  'lspServers',
  'outputStyles',
  'workflows',
  'themes',
  'monitors',
] as const;
const NAMESPACES = PLUGIN_FORMATS.flatMap(({ namespace }) => namespace ?? []);
type ComponentKey = (typeof KEYS)[number];

/** What a manifest gives under one key: a file or folder of the plugin, or JSON in the manifest itself. */
export type Component = { key: ComponentKey; file: ManifestFile } & (
  { location: LibraryPath; inline?: undefined } | { inline: JsonNode; location?: undefined }
);

interface Placed {
  name: string;
  root: LibraryPath;
  /** The folder of its marketplace, or the library's top. */
  home: LibraryPath;
  descriptions: Description[];
}

/** What a manifest lists under a key, wherever that key may stand. */
function listedUnder(key: ComponentKey, manifest: JsonNode | undefined): JsonNode[] {
  const member = (name: string, node = manifest) => node?.members?.get(name);
  const holders = [manifest];
  if (key === 'themes' || key === 'monitors') holders.push(member('experimental'));
  if (key === 'hooks' || key.endsWith('Servers'))
    holders.push(...NAMESPACES.map((name) => member('extensions')?.members?.get(name)));
  const items = holders.flatMap((holder) => oneOrMany(holder?.members?.get(key)));
  if (key !== 'commands') return items;
  return items.flatMap((item) =>
    item.members ? [...item.members.values()].flatMap((one) => member('source', one) ?? []) : item,
  );
}

/** The components that the plugin's entries and manifests name. A path that leads nowhere is reported. */
export function componentsOf({ name: plugin, root, descriptions }: Placed, tree: Tree): Component[] {
  function componentAt(file: ManifestFile, key: ComponentKey, item: JsonNode): Component[] {
    if (item.members) return [{ key, file, inline: item }];
    const path = textOf(item);
    if (path === undefined || /^https?:\/\//.test(path)) return [];
    const location = resolveIn(root, path);
    const exists = location !== undefined && (tree.isFile(location) || tree.isFolder(location));
    const fault = { kind: 'plugin-path', plugin, key, path } as const;
    if (location === undefined) file.report(item, { ...fault, problem: 'outside' });
    else if (!exists) {
      // Other agents take patterns too.
      const isPattern = file.format !== 'claude' && path.includes('*');
      if (!isPattern && !tree.isUnlisted(location)) file.report(item, { ...fault, problem: 'missing' });
    } else {
      const refused = file.schema === 'claude' ? claudeProblem(key, path, tree.isFile(location)) : undefined;
      const problem = refused ?? (key === 'skills' && skillsAt(location, tree).length === 0 && 'no-skill');
      const isOfSchema = /^(no-dot-slash|not-markdown|not-json)$/.test(refused ?? '');
      if (problem) file.report(item, { ...fault, problem }, isOfSchema ? file.schema : file.format);
    }
    return exists ? [{ key, file, location }] : [];
  }
  return descriptions.flatMap(({ file, node }) =>
    KEYS.flatMap((key) => listedUnder(key, node).flatMap((item) => componentAt(file, key, item))),
  );
}

function claudeProblem(key: ComponentKey, path: string, isFile: boolean) {
  if (!path.startsWith('./') && !(key === 'skills' && path === '.')) return 'no-dot-slash';
  if (path.includes('\\')) return 'backslash';
  if (key === 'skills' && isFile) return 'not-folder';
  if (key === 'agents' && !path.endsWith('.md')) return 'not-markdown';
  const isJson = path.endsWith('.json') || (key === 'mcpServers' && /\.(mcpb|dxt)$/.test(path));
  return /^(hooks|monitors)$|Servers$/.test(key) && !isJson ? 'not-json' : undefined;
}

/** The folders of the plugin's skills. */
export function skillFoldersOf(
  { root, home, descriptions }: Placed,
  components: Component[],
  tree: Tree,
): LibraryPath[] {
  // Plugins that share the marketplace's folder would otherwise each have all of its skills.
  const picksItsOwn =
    root === home && descriptions.some(({ kind, node }) => kind === 'entry' && node?.members?.has('skills'));
  const folders = new Set([
    ...(picksItsOwn ? [] : tree.skillsIn(posix.join(root, 'skills'))),
    ...components.flatMap(({ key, location }) =>
      key === 'skills' && location ? skillsAt(location, tree) : [],
    ),
    ...descriptions.flatMap(({ node }) => assembledSkills(node, [root, home], tree)),
  ]);
  return folders.size === 0 && tree.isSkill(root) ? [root] : [...folders];
}

function skillsAt(location: LibraryPath, tree: Tree): LibraryPath[] {
  if (isSkillFile(location)) return [posix.dirname(location)];
  return tree.isSkill(location) ? [location] : tree.skillsIn(location);
}

/** A repository that assembles its plugins in a build step lists their parts in a namespace of `extensions`. */
function assembledPaths(manifest: JsonNode | undefined, isWanted: (key: string) => boolean): string[] {
  return [...(manifest?.members?.get('extensions')?.members?.values() ?? [])]
    .flatMap(({ members = [] }) =>
      [...members].flatMap(([key, { items = [] }]) => (isWanted(key) ? items : [])),
    )
    .flatMap((item) => textOf(item) ?? []);
}

/** From each file that such a step copies into the plugin from its marketplace's folder, to its path there. */
export function borrowedFiles(
  { root, home, descriptions }: Placed,
  own: LibraryPath[],
): Map<LibraryPath, string> {
  const paths = descriptions
    .flatMap(({ node }) => assembledPaths(node, (key) => key !== 'skills'))
    .flatMap((path) => (path.startsWith('./') && resolveIn(home, path)) || [])
    .filter((path) => path !== home && root !== home);
  return new Map(
    paths.flatMap((path) => {
      // Copilot keeps an agent as `name.agent.md`.
      const agent = path.replace(/\.md$/, '.agent.md');
      const found = own.filter((location) => location === agent || isWithin(path, location));
      return found.map(
        (location) => [location, pathFrom(home, location === agent ? path : location)] as const,
      );
    }),
  );
}

function assembledSkills(manifest: JsonNode | undefined, starts: LibraryPath[], tree: Tree): LibraryPath[] {
  return assembledPaths(manifest, (key) => key === 'skills').flatMap(
    (path) => starts.flatMap((from) => resolveIn(from, path) ?? []).find(tree.isSkill) ?? [],
  );
}
