import { readJsonTree } from '../../files/json-tree.ts';
import { recipe } from '../recipe.ts';

export const SERVERS_PATH = '.mcp.json';

/** Other agents take a server with only a `url` for an HTTP one. Claude Code drops it unless its `type` says so. */
export const withServerTypes = recipe('typed-servers', (bytes: Uint8Array): Uint8Array => {
  const { top, problem } = readJsonTree(bytes);
  const servers = [...((top?.members?.get('mcpServers') ?? top)?.members?.values() ?? [])];
  const untyped = servers.filter(({ members }) => members?.has('url') && !members.has('type'));
  if (problem || untyped.length === 0) return bytes;
  for (const { value } of untyped) Object.assign(value as object, { type: 'http' });
  return Buffer.from(`${JSON.stringify(top?.value, null, 2)}\n`);
});
