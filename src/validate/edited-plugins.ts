import { isDeepStrictEqual } from 'node:util';
import type { Library } from '../model/library.ts';
import type { Plugin, PluginFile } from '../model/plugin.ts';
import type { Skill } from '../model/skill.ts';

const IS_LOADED = new Set<PluginFile['kind']>(['hook', 'agent', 'command', 'server']);

/** Each plugin whose contents changed, and the plugin as it was. `edited` holds the skills whose files did. */
export function editedPlugins(
  library: Library,
  before: Library,
  edited: ReadonlyMap<Skill, Skill>,
): Map<Plugin, Plugin> {
  const earlier = new Map(before.plugins.map((plugin) => [plugin.name, plugin]));
  const changed = new Map<Plugin, Plugin>();
  for (const plugin of library.plugins) {
    const old = earlier.get(plugin.name);
    if (!old) continue;
    if (
      plugin.skills.some((skill) => edited.has(skill)) ||
      !isDeepStrictEqual(contentsOf(plugin), contentsOf(old))
    )
      changed.set(plugin, old);
  }
  return changed;
}

function contentsOf({ root, remote, skills, files, hooks, servers }: Plugin) {
  // A plugin at the top shares its folder with the repository's own docs, tests and tools.
  const isPart = ({ kind, path }: PluginFile) =>
    root !== '.' || IS_LOADED.has(kind) || /^(scripts|bin)\//.test(path);
  return {
    remote,
    skills: skills.map(({ name }) => name),
    // The text has LF line ends, whatever a checkout converted them to.
    files: files.filter(isPart).map(({ path, text, digest, size }) => [path, text ?? digest ?? size]),
    hooks: hooks.map(({ event, matcher, command }) => [event, matcher, command]),
    servers: servers.map(({ name, command, url }) => [name, command, url]),
  };
}
