import { oneOrMany, textOf, type JsonNode } from '../../files/json-tree.ts';
import type { Plugin, PluginDeclaration } from '../../model/plugin.ts';
import type { DeclaredPlugin } from './declared.ts';
import type { Description } from './manifest-file.ts';

const PLACING_KEYS = new Set(['$schema', 'source', 'strict', 'skills', 'extensions']);
/** What an entry gives under these is added to what the plugin has anyway. */
const ADDING_KEYS = new Set([
  'agents',
  'commands',
  'outputStyles',
  'hooks',
  'mcpServers',
  'lspServers',
  'dependencies',
]);
/** A manifest's list takes the place of these, and an entry's does not. */
const USUAL_FOLDERS: Record<string, string> = {
  agents: './agents',
  commands: './commands',
  outputStyles: './output-styles',
};

type Described = Omit<
  Plugin,
  'slug' | 'skills' | 'skillFolders' | 'files' | 'received' | 'hooks' | 'servers' | 'unknownKeys'
>;

/** What a plugin's entries and manifests say of it. The entry words it for readers; the manifest decides the version. */
export function describePlugin({ name, root, remote, descriptions }: DeclaredPlugin): Described {
  const format = descriptions[0]?.file.format;
  const main = descriptions.filter(({ file }) => file.format === format);
  const nodes = [...main, ...descriptions].flatMap(({ node }) => node ?? []);
  const first = (read: (node: JsonNode) => string | undefined) =>
    nodes.flatMap((node) => read(node) ?? [])[0];
  const text = (key: string) =>
    first((node) => textOf(node, key) ?? textOf(node.members?.get('interface'), key));
  const words = main.flatMap(({ node }) =>
    ['keywords', 'tags'].flatMap((key) => oneOrMany(node?.members?.get(key))),
  );
  const [entry, manifest] = ['entry', 'manifest'].map(
    (kind) => [...main, ...descriptions].find((description) => description.kind === kind)?.node,
  );
  return {
    name,
    displayName: text('displayName'),
    description: text('description'),
    version: textOf(manifest, 'version') ?? textOf(entry, 'version'),
    category: text('category'),
    keywords: [...new Set(words.flatMap((word) => textOf(word) ?? []))],
    license: text('license'),
    author: first((node) => textOf(node.members?.get('author'), 'name') ?? textOf(node, 'author')),
    homepage: text('homepage') ?? text('repository'),
    root,
    remote,
    declarations: descriptions.map(declarationOf),
    definition: definitionOf(main),
  };
}

/** One manifest that says what an entry and a manifest say together. */
function definitionOf(descriptions: Description[]): Plugin['definition'] {
  const [entry = {}, manifest = {}] = ['entry', 'manifest'].map((wanted) => {
    const members = descriptions.find(({ kind }) => kind === wanted)?.node?.members ?? [];
    return Object.fromEntries(
      [...members].flatMap(([key, { value }]) => (PLACING_KEYS.has(key) ? [] : [[key, value]])),
    );
  });
  const added = Object.keys(entry)
    .filter((key) => ADDING_KEYS.has(key))
    .flatMap((key) => {
      const own: unknown = manifest[key] ?? USUAL_FOLDERS[key];
      return own === undefined ? [] : [[key, [own, entry[key]].flat()] as const];
    });
  return {
    ...entry,
    ...manifest,
    ...Object.fromEntries(added),
    ...('defaultEnabled' in entry && { defaultEnabled: entry.defaultEnabled }),
  };
}

function declarationOf({ kind, file, node }: Description): PluginDeclaration {
  return {
    kind,
    format: file.format,
    location: file.location,
    position: node?.position ?? { line: 1, column: 1 },
    name: file.stated(node?.members?.get('name')),
    version: file.stated(node?.members?.get('version')),
  };
}
