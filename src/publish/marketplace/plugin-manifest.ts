import { posix } from 'node:path';
import type { Plugin } from '../../model/plugin.ts';
import { pathsIn, type ArchiveLayout } from './archive-layout.ts';
import type { Offer } from './offers.ts';

/** The offer gives the name, and a category belongs in an entry. Without a `version`, a new digest is what tells of an update. */
const LEFT_OUT = new Set(['name', 'category', 'tags', 'relevance', 'version']);
const PATH_KEYS = new Set(['agents', 'commands', 'hooks', 'mcpServers', 'lspServers', 'outputStyles']);

/** The plugin.json of an archive, which says all that the source's entry and manifest said between them. */
export function pluginManifest(offer: Offer, layout: ArchiveLayout, owner?: string): Record<string, unknown> {
  const { name, description, plugin } = offer;
  // An agent finds the rest by itself.
  const skills = layout.skillFolders.filter((folder) => posix.dirname(folder) !== 'skills');
  const author = plugin?.author ?? owner;
  return {
    name,
    description,
    author: author && { name: author },
    license: plugin?.license,
    ...(plugin?.declarations[0]?.format === 'claude' ? declaredIn(plugin, pathsIn(layout)) : {}),
    skills: skills.length > 0 ? skills.map((folder) => (folder === '.' ? './' : `./${folder}`)) : undefined,
  };
}

/** A path to something that is not published would name it, and would fail the plugin. */
function declaredIn({ definition }: Plugin, present: Set<string>): Record<string, unknown> {
  const isKept = (item: unknown) =>
    typeof item !== 'string' ||
    /^https?:/.test(item) ||
    present.has(posix.join(item.replace(/^\$\{\w*PLUGIN_ROOT\}/, '.'), '.'));
  const members = Object.entries(definition).flatMap(([key, value]): [string, unknown][] => {
    if (LEFT_OUT.has(key)) return [];
    if (!PATH_KEYS.has(key)) return [[key, value]];
    if (Array.isArray(value)) return [[key, value.filter(isKept)]];
    return isKept(value) ? [[key, value]] : [];
  });
  return Object.fromEntries(members);
}
