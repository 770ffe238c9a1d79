import { posix } from 'node:path';
import type { PublishedLibrary } from '../../library/published/published-library.ts';
import { isWithin } from '../../model/paths.ts';
import type { Plugin } from '../../model/plugin.ts';
import { pathsIn, type ArchiveLayout } from './archive-layout.ts';
import type { Offer } from './offers.ts';
import { dependenciesOf, versionOf } from './references.ts';

type Json = Record<string, unknown>;

/** The offer gives the name, and the rest belong in an entry. */
const LEFT_OUT = /^(name|category|tags|relevance|headers|headersHelper)$/;
const PATH_KEYS = /^(agents|commands|hooks|mcpServers|lspServers|outputStyles|workflows|themes|monitors)$/;

const isObject = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The plugin.json of an archive, which says all that the source's entry and manifest said between them. */
export function pluginManifest(library: PublishedLibrary, offer: Offer, layout: ArchiveLayout): Json {
  const { name, description, plugin } = offer;
  // An agent finds the rest by itself.
  const skills = layout.skillFolders.filter((folder) => posix.dirname(folder) !== 'skills');
  const author =
    plugin?.author ?? (library.config.marketplace?.owner ?? library.marketplaces[0]?.owner)?.name;
  return {
    name,
    description,
    author: author && { name: author },
    license: plugin?.license,
    ...(plugin && componentsOf(plugin, pathsIn(layout))),
    version: versionOf(library, offer),
    dependencies: dependenciesOf(library, offer),
    skills: skills.length > 0 ? skills.map((folder) => (folder === '.' ? './' : `./${folder}`)) : undefined,
  };
}

function componentsOf({ declarations, definition, files }: Plugin, present: Set<string>): Json {
  const pathsOf = (wanted: string, folder = '.') =>
    files.flatMap(({ kind, path }) =>
      kind === wanted && isWithin(posix.join(folder, '.'), path) ? `./${path}` : [],
    );
  if (declarations[0]?.format !== 'claude') {
    // Claude Code must be told of those that lie where another agent looks.
    const listed = (kind: string) =>
      pathsOf(kind).length > pathsOf(kind, `${kind}s`).length ? pathsOf(kind) : undefined;
    return { agents: listed('agent'), commands: listed('command') };
  }
  const kept = withoutAbsent(definition, present);
  const each = (kind: string, item: unknown) => (typeof item === 'string' ? pathsOf(kind, item) : []);
  // A list of agents may name no folder, and a list of commands may hold no object.
  if (kept.agents) kept.agents = [...new Set([kept.agents].flat().flatMap((item) => each('agent', item)))];
  if (Array.isArray(kept.commands) && kept.commands.some(isObject)) {
    const named = (item: unknown): [string, unknown][] =>
      isObject(item)
        ? Object.entries(item)
        : each('command', item).map((source) => [posix.parse(source).name, { source }]);
    kept.commands = withoutAbsent(
      { commands: Object.fromEntries(kept.commands.flatMap(named)) },
      present,
    ).commands;
  }
  return kept;
}

/** A path to something that is not published would name it, and would fail the plugin. */
function withoutAbsent(definition: Json, present: Set<string>): Json {
  const isKept = (item: unknown) =>
    typeof item !== 'string' ||
    /^https?:/.test(item) ||
    present.has(posix.join(item.replace(/^\$\{\w*PLUGIN_ROOT\}/, '.'), '.'));
  const members = Object.entries(definition).flatMap(([key, value]): [string, unknown][] => {
    if (LEFT_OUT.test(key)) return [];
    if (key === 'experimental' && isObject(value)) return [[key, withoutAbsent(value, present)]];
    if (!PATH_KEYS.test(key)) return [[key, value]];
    if (Array.isArray(value)) return [[key, value.filter(isKept)]];
    if (key !== 'commands' || !isObject(value)) return isKept(value) ? [[key, value]] : [];
    return [[key, Object.fromEntries(Object.entries(value).filter(([, one]) => isKept(Object(one).source)))]];
  });
  return Object.fromEntries(members);
}
