import { posix } from 'node:path';
import type { Plugin } from '../../model/plugin.ts';

export const SERVERS_PATH = '.mcp.json';

/** A server as other agents take it, in the words of Claude Code. */
function translated(server: unknown): unknown {
  const text = JSON.stringify(server).replace(
    /\$\{(?:[A-Z]+_)?PLUGIN_(ROOT|DATA)\}/g,
    '$${CLAUDE_PLUGIN_$1}',
  );
  const { type, command, ...rest } = JSON.parse(text) as Record<string, unknown>;
  // Claude Code drops a server that has only a `url`.
  if (command === undefined) return { type: type ?? 'http', ...rest };
  const program = typeof command === 'string' ? command.replace(/^\.\//, '$${CLAUDE_PLUGIN_ROOT}/') : command;
  return { type: type === 'local' ? 'stdio' : type, command: program, ...rest };
}

/** The .mcp.json of a plugin's archive, where its own would not give Claude Code the plugin's servers. */
export function claudeServers({ root = '.', declarations, servers }: Plugin): object | undefined {
  const isClaudes = declarations[0]?.format === 'claude';
  const own = posix.join(root, SERVERS_PATH);
  const wanted = servers.flatMap(({ kind, name, definitions }) => {
    const definition =
      definitions.find(({ location }) => location === own) ?? (isClaudes ? undefined : definitions[0]);
    return kind === 'mcp' && typeof definition?.value === 'object' ? { name, value: definition.value } : [];
  });
  const isUntyped = ({ value }: { value: unknown }) => 'url' in Object(value) && !('type' in Object(value));
  if (isClaudes ? !wanted.some(isUntyped) : wanted.length === 0) return undefined;
  return { mcpServers: Object.fromEntries(wanted.map(({ name, value }) => [name, translated(value)])) };
}
