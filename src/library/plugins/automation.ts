import { posix } from 'node:path';
import { oneOrMany, textOf, type JsonNode } from '../../files/json-tree.ts';
import type { Fact } from '../../model/facts.ts';
import type { LibraryPath } from '../../model/paths.ts';
import type { PluginPart as Key } from '../../model/agent-row.ts';
import { PLUGIN_FORMATS, type PluginFormat } from '../../model/agents.ts';
import type { PluginHook, PluginServer } from '../../model/plugin.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import type { DeclaredPlugin } from './declared.ts';
import type { JsonReader } from './json-reader.ts';
import { ManifestFile } from './manifest-file.ts';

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

export interface Automation {
  hooks: PluginHook[];
  servers: PluginServer[];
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
  const automation: Automation = { hooks: [], servers: [], kinds: new Map() };
  function add(key: Key, node: JsonNode | undefined, location: LibraryPath): void {
    const inner = node?.members?.get(key) ?? node;
    if (key === 'hooks') automation.hooks = automation.hooks.concat(hooksIn(inner, location));
    else automation.servers = automation.servers.concat(serversIn(inner, SERVER_KINDS[key], location));
  }
  async function addFile(key: Key, location: LibraryPath, format: PluginFormat | undefined): Promise<void> {
    if (!format || automation.kinds.has(location) || !isReadable(location)) return;
    automation.kinds.set(location, key === 'hooks' ? 'hook' : 'server');
    if (!location.endsWith('.json')) return;
    const file = new ManifestFile(location, format, await read(location), facts);
    const { top } = file;
    const hasHooks = top?.members?.get('hooks')?.members ?? top?.members?.get('modules');
    if (top && key === 'hooks' && format === 'claude' && !hasHooks) {
      const missing = !top.members?.has('hooks');
      file.report(top, { kind: 'plugin-field', key, shape: 'object', missing });
    }
    add(key, top, location);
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
    if (inline) add(key, inline, file.location);
    else await addFile(key, location, file.format);
  }
  return automation;
}

/** Claude Code groups an event's hooks by matcher. Cursor and Copilot list them directly. */
function hooksIn(events: JsonNode | undefined, location: LibraryPath): PluginHook[] {
  return [...(events?.members ?? [])].flatMap(([event, groups]) =>
    oneOrMany(groups).flatMap((group) =>
      oneOrMany(group.members?.get('hooks') ?? group).flatMap((hook) =>
        ['command', 'bash', 'powershell', 'prompt', 'url', 'tool'].flatMap((key) => {
          const [command, node] = [commandOf(hook, key), hook.members?.get(key)];
          if (command === undefined || !node) return [];
          const [matcher, type = 'command'] = [textOf(group, 'matcher'), textOf(hook, 'type')];
          return [{ event, matcher, type, command, location, line: node.position.line }];
        }),
      ),
    ),
  );
}

function serversIn(
  servers: JsonNode | undefined,
  kind: PluginServer['kind'],
  location: LibraryPath,
): PluginServer[] {
  const named = servers?.items?.map((item) => [textOf(item, 'name') ?? kind, item] as const);
  return (named ?? [...(servers?.members ?? [])]).flatMap(([name, server]) => {
    const node = server.members?.get('command') ?? server.members?.get('url');
    const [command, url] = [commandOf(server, 'command'), commandOf(server, 'url')];
    return node ? [{ kind, name, command, url, location, line: node.position.line }] : [];
  });
}

function commandOf(node: JsonNode, key: string): string | undefined {
  const text = textOf(node, key);
  if (text === undefined || key !== 'command')
    return text && (key === 'url' ? withoutCredentials(text) : text);
  const words = oneOrMany(node.members?.get('args')).map(({ value }) =>
    typeof value === 'string' && /^\S+$/.test(value) ? value : JSON.stringify(value),
  );
  return [text, ...words].join(' ');
}
