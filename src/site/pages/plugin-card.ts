import { opening } from '../../model/opening.ts';
import type { Plugin, PluginFileKind } from '../../model/plugin.ts';
import { compareText, plural } from '../../model/text.ts';
import { pluginAddress } from '../../publish/addresses.ts';
import type { Site } from '../site.ts';

export interface PluginLink {
  /** As its author names it. */
  name: string;
  href: string;
}

export interface PluginCard extends PluginLink {
  description?: string;
  /** Such as "2 skills". */
  contents: string[];
}

export interface PluginCategory {
  /** Unset for the plugins that have none. */
  name?: string;
  cards: PluginCard[];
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

export function pluginCard(site: Site, plugin: Plugin): PluginCard {
  const description = plugin.description && opening(plugin.description, 160);
  return { ...pluginLink(site, plugin), description, contents: contentsOf(plugin) };
}

/** The categories by name, with the plugins that have none last. In each, the library's own come before remote ones. */
export function pluginCategories(site: Site): PluginCategory[] {
  const groups = new Map<string, Plugin[]>();
  for (const plugin of site.library.plugins) {
    const key = plugin.category?.trim().toLowerCase() ?? '';
    groups.set(key, [...(groups.get(key) ?? []), plugin]);
  }
  return [...groups]
    .sort(([left], [right]) => Number(left === '') - Number(right === '') || compareText(left, right))
    .map(([, group]) => {
      const plugins = group.toSorted((left, right) => Number(!!left.remote) - Number(!!right.remote));
      return { name: group[0]?.category, cards: plugins.map((plugin) => pluginCard(site, plugin)) };
    });
}
