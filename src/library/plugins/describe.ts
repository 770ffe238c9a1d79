import { oneOrMany, textOf, type JsonNode } from '../../files/json-tree.ts';
import type { Plugin, PluginDeclaration } from '../../model/plugin.ts';
import type { DeclaredPlugin } from './declared.ts';
import type { Description } from './manifest-file.ts';

const PLACING_KEYS = new Set(['$schema', 'source', 'strict', 'skills', 'extensions']);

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
  const members = [entry, manifest].flatMap((node) => [...(node?.members ?? [])]);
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
    definition: Object.fromEntries(
      members.filter(([key]) => !PLACING_KEYS.has(key)).map(([key, { value }]) => [key, value]),
    ),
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
