import { maskSecrets } from '../../model/secrets.ts';
import { agentsAndCommandsOf } from '../../library/plugins/described-parts.ts';
import type { Plugin } from '../../model/plugin.ts';
import { truncate } from '../../model/text.ts';
import { pluginFileAddress } from '../../publish/addresses.ts';
import type { Site } from '../site.ts';

export interface PluginPart {
  name: string;
  /** The page of the file that declares it. */
  href?: string;
  description?: string;
  /** What it runs or calls. */
  command?: string;
}

export interface PartGroup {
  id: string;
  title: string;
  parts: PluginPart[];
}

const SERVER_KINDS = { mcp: 'MCP server', lsp: 'Language server', monitor: 'Background monitor' };

/** What a plugin has besides its skills. A kind that it lacks is left out. */
export async function partsOf({ library, addresses }: Site, plugin: Plugin): Promise<PartGroup[]> {
  const files = new Map(plugin.files.map((file) => [file.location, file]));
  function hrefOf(location: string): string | undefined {
    const file = files.get(location);
    return file && addresses.href(pluginFileAddress(plugin, file));
  }
  const shown = (text: string | undefined) => text && truncate(maskSecrets(text), 300);
  const described = await agentsAndCommandsOf(plugin, library);
  const ofKind = (wanted: string, label: (name: string) => string) =>
    described
      .filter(({ kind }) => kind === wanted)
      .map(({ name, description, file }) => ({
        name: label(name),
        description: shown(description),
        href: hrefOf(file.location),
      }));
  const hooks = plugin.hooks.map(({ event, matcher, type, command, location }) => ({
    name: matcher ? `${event}, for ${truncate(matcher, 80)}` : event,
    href: hrefOf(location),
    description: type === 'command' ? undefined : `A hook of the type “${type}”.`,
    command: shown(command),
  }));
  const servers = plugin.servers.map(({ kind, name, command, url, location }) => ({
    name,
    href: hrefOf(location),
    description: SERVER_KINDS[kind],
    command: shown(command ?? url),
  }));
  return [
    { id: 'commands', title: 'Commands', parts: ofKind('command', (name) => `/${plugin.name}:${name}`) },
    { id: 'agents', title: 'Agents', parts: ofKind('agent', (name) => name) },
    { id: 'hooks', title: 'Hooks', parts: hooks },
    { id: 'servers', title: 'Servers', parts: servers },
  ].filter(({ parts }) => parts.length > 0);
}
