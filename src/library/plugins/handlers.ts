// The one reader of hooks and servers, whether a plugin, a skill's frontmatter or an agent's settings declare them.
import { nodeOfData, oneOrMany, textOf, type JsonNode } from '../../files/json-tree.ts';
import type { PluginFormat } from '../../model/agents.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import type { LibraryPath } from '../../model/paths.ts';
import type { Handler, PluginHook, PluginServer } from '../../model/plugin.ts';
import { compareText } from '../../model/text.ts';
import { withoutCredentials } from '../../pins/credentials.ts';

/** The file that declares them, and the agent that it is written for. */
export interface Declarer {
  location: LibraryPath;
  format?: PluginFormat;
}

const NO_EVENT = /^(description|version|\$schema)$/;
const SHELL_KEYS = ['command', 'bash', 'powershell'];

/** Claude Code groups an event's hooks by matcher, and Cursor and Copilot list them directly. No shape is dropped. */
export function hooksIn(events: JsonNode | undefined, declarer: Declarer): PluginHook[] {
  const byEvent = events?.members ?? (events?.value ? [['hooks', events] as const] : []);
  return [...byEvent]
    .filter(([event]) => !NO_EVENT.test(event))
    .flatMap(([event, groups]) =>
      oneOrMany(groups).flatMap((group) => {
        const inner = group.members?.get('hooks');
        const matcher = textOf(group, 'matcher');
        const shared = [...(inner ? (group.members ?? []) : [])].filter(([key]) => key !== 'hooks');
        return oneOrMany(inner ?? group).flatMap((hook) => {
          const own = hook.members && [...shared, ...hook.members].map(([key, { value }]) => [key, value]);
          const value: unknown = own ? Object.fromEntries(own) : hook.value;
          const keys = [...SHELL_KEYS, 'prompt', 'url', 'tool'].filter((key) => textOf(hook, key));
          return (keys.length > 0 ? keys : ['']).map((key) => ({
            event,
            matcher,
            type:
              SHELL_KEYS.includes(key) || textOf(hook)
                ? 'command'
                : (textOf(hook, 'type') ?? (key || 'unknown')),
            command: commandOf(hook, key) ?? textOf(hook) ?? JSON.stringify(hook.value),
            ...placeOf(hook, key, value, declarer),
          }));
        });
      }),
    );
}

/** `servers` maps names to servers, or lists them. A string among them is the address of a bundle. */
export function serversIn(
  servers: JsonNode | undefined,
  kind: PluginServer['kind'],
  declarer: Declarer,
): PluginServer[] {
  const listed = oneOrMany(servers).map((item) => [textOf(item, 'name') ?? kind, item] as const);
  return [...(servers?.members ?? listed)].flatMap(([name, server]) => {
    const key = ['command', 'url', 'serverUrl', 'httpUrl'].find((one) => server.members?.has(one)) ?? '';
    const bundle = servers?.members ? undefined : textOf(server);
    if (!server.members && !bundle) return [];
    const [command, url] = key === 'command' ? [commandOf(server, key)] : [undefined, commandOf(server, key)];
    const place = placeOf(server, key, server.value, declarer);
    return [{ kind, name, command, url: bundle ? withoutCredentials(bundle) : url, ...place }];
  });
}

function fieldNode({ text, frontmatter }: MarkdownDocument, key: string): JsonNode | undefined {
  const field = frontmatter.fields.get(key);
  return field && nodeOfData(field.typed, text.slice(0, field.span.end), field.key.start);
}

/** The hooks in the frontmatter of a skill, command or agent. */
export const frontmatterHooks = (document: MarkdownDocument, location: LibraryPath): PluginHook[] =>
  hooksIn(fieldNode(document, 'hooks'), { location, format: 'claude' });

/** A bare name among them only refers to a server that is declared elsewhere. */
export const frontmatterServers = (document: MarkdownDocument, location: LibraryPath): PluginServer[] =>
  ['mcpServers', 'mcp-servers']
    .flatMap((key) => oneOrMany(fieldNode(document, key)))
    .flatMap((servers) => (servers.members ? serversIn(servers, 'mcp', { location }) : []));

/** What is declared for two agents is one hook or server, with both definitions. */
export function withoutRepeats<One extends Handler>(handlers: One[]): One[] {
  const first = new Map<string, One>();
  for (const handler of handlers) {
    const key = describeHandler(handler).replace(/\$\{\w*PLUGIN_ROOT\}/g, '.');
    const known = first.get(key);
    if (known) known.definitions.push(...handler.definitions);
    else first.set(key, { ...handler, definitions: [...handler.definitions] });
  }
  return [...first.values()];
}

/** One line, such as `PreToolUse Bash: ./check.sh` or `docs: https://example.com/mcp`. */
export function describeHandler(handler: Handler): string {
  if ('event' in handler) return `${[handler.event, handler.matcher].join(' ').trim()}: ${handler.command}`;
  return `${handler.name}: ${handler.command ?? handler.url ?? 'no command or address'}`;
}

/** All that is said of a hook or server, as text that the order of keys and files does not change. */
export function definitionOf({ definitions }: Handler): string {
  const sorted = (_: string, value: unknown) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([left], [right]) => compareText(left, right)))
      : value;
  return [...new Set(definitions.map(({ value }) => JSON.stringify(value, sorted)))].sort().join('\n');
}

function placeOf(node: JsonNode, key: string, value: unknown, declarer: Declarer) {
  const { line } = (node.members?.get(key) ?? node).position;
  const definitions = [{ ...declarer, position: node.position, value }];
  return { location: declarer.location, line, definitions };
}

function commandOf(node: JsonNode, key: string): string | undefined {
  if (key !== 'command') {
    const text = textOf(node, key);
    return text && (/url$/i.test(key) ? withoutCredentials(text) : text);
  }
  // OpenCode gives the program and its arguments as one list.
  const [program, ...args] = ['command', 'args'].flatMap((part) => oneOrMany(node.members?.get(part)));
  const words = args.map(({ value }) =>
    typeof value === 'string' && /^\S+$/.test(value) ? value : JSON.stringify(value),
  );
  return textOf(program) && [textOf(program), ...words].join(' ');
}
