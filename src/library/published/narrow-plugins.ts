import type { Plugin, PluginFile } from '../../model/plugin.ts';
import type { Skill } from '../../model/skill.ts';

/** The library's own settings and records, which a plugin at its top would otherwise carry. */
const OWN_RECORD = /^(skillsite\.[^/]+|upstream\.(lock\.)?json)$/;

/**
 * The plugins, with only the published `skills` and no hidden file. One that has lost all its skills, and has
 * nothing else to offer, is left out.
 */
export function narrowPlugins(
  plugins: Plugin[],
  skills: Skill[],
  isHidden: (location: string) => boolean,
): Plugin[] {
  const published = new Map(skills.map((skill) => [skill.path, skill]));
  const isShown = ({ location }: { location: string }) => !isHidden(location);
  const hidesSkills = plugins.some((plugin) => plugin.skills.some(({ path }) => !published.has(path)));
  // A manifest may list a hidden skill by name.
  const isKept = (file: PluginFile) =>
    isShown(file) && !OWN_RECORD.test(file.location) && !(hidesSkills && file.kind === 'manifest');

  return plugins.flatMap((plugin) => {
    const files = plugin.files.filter(isKept);
    const narrowed = {
      ...plugin,
      skills: plugin.skills.flatMap(({ path }) => published.get(path) ?? []),
      skillFolders: Object.fromEntries(
        Object.entries(plugin.skillFolders).filter(([path]) => published.has(path)),
      ),
      files,
      received: files,
      hooks: plugin.hooks.filter(isShown),
      servers: plugin.servers.filter(isShown),
    };
    const parts = narrowed.files.filter(({ kind }) => kind === 'agent' || kind === 'command');
    const isEmptied =
      plugin.skills.length > 0 &&
      [narrowed.skills, narrowed.hooks, narrowed.servers, parts].every(({ length }) => length === 0);
    return isEmptied ? [] : [narrowed];
  });
}
