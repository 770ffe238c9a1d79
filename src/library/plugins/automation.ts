import { posix } from 'node:path';
import { oneOrMany, refused, textOf, type JsonNode } from '../../files/json-tree.ts';
import type { Fact } from '../../model/facts.ts';
import { digestOf } from '../../model/hashes.ts';
import type { LibraryPath } from '../../model/paths.ts';
import type { PluginPart as Key } from '../../model/agent-row.ts';
import { PLUGIN_FORMATS, type PluginFormat } from '../../model/agents.ts';
import type { Plugin, PluginHook, PluginServer } from '../../model/plugin.ts';
import type { DeclaredPlugin } from './declared.ts';
import { hooksIn, serversIn, withoutRepeats } from './handlers.ts';
import type { JsonReader } from './json-reader.ts';
import { ManifestFile, resolveIn, type Description } from './manifest-file.ts';

/** The files that an agent reads though no manifest names them. Without a format, every agent does. */
const DEFAULT_FILES: [Key, string, PluginFormat[]?][] = [
  ['hooks', 'hooks/hooks.json'],
  ['mcpServers', '.mcp.json'],
  ['lspServers', '.lsp.json'],
  ...PLUGIN_FORMATS.flatMap(({ format, parts }) =>
    Object.entries(parts).flatMap(([key, paths]) =>
      paths.map((path): [Key, string, PluginFormat[]] => [key as Key, path, [format]]),
    ),
  ),
];
const SERVER_KINDS = { mcpServers: 'mcp', lspServers: 'lsp', monitors: 'monitor' } as const;

const BUNDLE = /^https?:\/\/|\.(mcpb|dxt)$/;
/** The keys that only describe or place a plugin, and those that are read here. */
const KNOWN_KEYS =
  /^(\$schema|name|displayName|description|version|author|homepage|repository|license|keywords|tags|category|logo|interface|source|strict|hooks|mcpServers|lspServers|(experimental\.)?monitors)$/;
const PATH_KEYS = /^(skills|agents|commands|outputStyles)$/;

export interface Automation extends Pick<Plugin, 'hooks' | 'servers' | 'unknownKeys'> {
  /** The files that declare them. */
  kinds: Map<LibraryPath, 'hook' | 'server'>;
}

/** What a plugin runs without being asked: its hooks and servers, for every agent that it is written for. */
export async function readAutomation(
  { root = '.', components, descriptions }: DeclaredPlugin,
  isReadable: (location: LibraryPath) => boolean,
  read: JsonReader,
  facts: Fact[],
): Promise<Automation> {
  const [hooks, servers]: [PluginHook[][], PluginServer[][]] = [[], []];
  const kinds: Automation['kinds'] = new Map();
  function add(key: Key, node: JsonNode | undefined, { location, format }: ManifestFile): void {
    const inner = node?.members?.get(key) ?? node;
    if (key === 'hooks') hooks.push(hooksIn(inner, { location, format }));
    else servers.push(serversIn(inner, SERVER_KINDS[key], { location, format }));
  }
  async function addFile(key: Key, location: LibraryPath, format: PluginFormat | undefined): Promise<void> {
    if (!format || kinds.has(location) || !isReadable(location)) return;
    kinds.set(location, key === 'hooks' ? 'hook' : 'server');
    if (BUNDLE.test(location)) return;
    const json = await read(location);
    const isRefused = format === 'claude' && json.hasBom;
    const problem = isRefused ? refused('it starts with a byte order mark').problem : json.problem;
    const file = new ManifestFile(location, format, { ...json, problem }, facts);
    file.check(key);
    add(key, file.top, file);
  }

  const formats = descriptions.map(({ file }) => file.format);
  for (const [key, path, readers = formats] of DEFAULT_FILES) {
    await addFile(
      key,
      posix.join(root, path),
      readers.find((format) => formats.includes(format)),
    );
  }
  for (const { key, file, location, inline } of components) {
    if (key !== 'hooks' && key !== 'mcpServers' && key !== 'lspServers') continue;
    if (inline) add(key, inline, file);
    else await addFile(key, location, file.format);
  }
  for (const { node, file } of descriptions) {
    const bundles = oneOrMany(node?.members?.get('mcpServers')).filter((item) =>
      BUNDLE.test(textOf(item) ?? ''),
    );
    for (const bundle of bundles) add('mcpServers', bundle, file);
    for (const holder of [node, node?.members?.get('experimental')]) {
      const monitors = holder?.members?.get('monitors');
      const path = textOf(monitors);
      if (path) await addFile('monitors', resolveIn(root, path) ?? '', file.format);
      else add('monitors', monitors, file);
    }
  }
  const mcp = servers.flat().flatMap(({ kind, definitions }) => (kind === 'mcp' ? definitions : []));
  const claudes = descriptions.find(({ file }) => file.format === 'claude');
  if (claudes?.node && mcp[0] && mcp.every(({ format }) => format !== 'claude'))
    claudes.file.report(claudes.node, {
      kind: 'plugin-unread',
      reason: 'other-servers',
      path: mcp[0].location,
    });
  const unknownKeys = descriptions.flatMap(unknownKeysOf);
  // Claude Code applies these while the plugin is on, and one can replace the main agent.
  const location = posix.join(root, 'settings.json');
  const settings = claudes && isReadable(location) ? (await read(location)).top?.members : undefined;
  for (const [key, { value }] of settings ?? [])
    if (key !== '$schema') unknownKeys.push({ key, location, digest: digestOf(JSON.stringify(value)) });
  return { hooks: withoutRepeats(hooks.flat()), servers: withoutRepeats(servers.flat()), unknownKeys, kinds };
}

const isPaths = (node: JsonNode) => oneOrMany(node).every(({ value }) => typeof value === 'string');

function unknownKeysOf({ node, file: { location } }: Description): Plugin['unknownKeys'] {
  return [...(node?.members ?? [])]
    .flatMap(([key, value]): (readonly [string, JsonNode])[] => {
      const isGroup = (key === 'experimental' || key === 'extensions') && value.members;
      return isGroup ? [...isGroup].map(([inner, part]) => [`${key}.${inner}`, part]) : [[key, value]];
    })
    .filter(([key, value]) => {
      if (key.startsWith('extensions.')) return ![...(value.members?.values() ?? [value])].every(listsFiles);
      return !KNOWN_KEYS.test(key) && !(PATH_KEYS.test(key) && isPaths(value));
    })
    .map(([key, { value }]) => ({ key, location, digest: digestOf(JSON.stringify(value)) }));
}

const listsFiles = ({ items }: JsonNode) => items?.every((item) => textOf(item)?.startsWith('./'));
