import { opening } from '../../model/opening.ts';
import type { Plugin, PluginFileKind } from '../../model/plugin.ts';
import { plural } from '../../model/text.ts';
import { pluginAddress } from '../../publish/addresses.ts';
import type { Site } from '../site.ts';
import type { Card } from './page.ts';

export interface PluginLink {
  /** As its author names it. */
  name: string;
  href: string;
}

export function pluginLink({ addresses }: Site, plugin: Plugin): PluginLink {
  return { name: plugin.displayName ?? plugin.name, href: addresses.href(pluginAddress(plugin)) };
}

/** What a plugin holds. That of a remote one is not known. */
export function contentsOf({ remote, skills, files, hooks, servers }: Plugin): string[] {
  if (remote) return ['In another repository'];
  const countOf = (wanted: PluginFileKind) => files.filter(({ kind }) => kind === wanted).length;
  const counts = {
    skill: skills.length,
    command: countOf('command'),
    agent: countOf('agent'),
    hook: hooks.length,
    server: servers.length,
  };
  return Object.entries(counts).flatMap(([thing, count]) => (count > 0 ? plural(count, thing) : []));
}

export function pluginCard(site: Site, plugin: Plugin): Card {
  const description = opening(plugin.description || 'No description.', 160);
  return { ...pluginLink(site, plugin), description, contents: contentsOf(plugin) };
}
