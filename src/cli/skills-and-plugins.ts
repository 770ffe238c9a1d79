import type { Library, UnlistedSkill } from '../model/library.ts';
import type { Plugin } from '../model/plugin.ts';
import type { Skill } from '../model/skill.ts';
import { skillNamed } from '../model/skill-lookup.ts';

/**
 * The skills and plugins that these names mean. A name that a plugin shares with a skill means both, or with
 * `prefersSkill` only the skill. `name:` is always the plugin, and `./folder` a skill that the library does not list.
 */
export function skillsAndPluginsNamed(
  library: Library,
  names: string[],
  prefersSkill = false,
): { skills: Skill[]; plugins: Plugin[]; unlisted: UnlistedSkill[] } {
  const [skills, plugins] = [new Set<Skill>(), new Set<Plugin>()];
  const unlisted = library.unlisted.filter(({ path }) => names.includes(`./${path}`));
  for (const name of names.filter((one) => !unlisted.some(({ path }) => one === `./${path}`))) {
    const bare = name.replace(/:$/, '');
    const plugin =
      library.plugins.find(({ slug }) => slug === bare) ??
      library.plugins.find((other) => other.name === bare);
    const namesakes = library.skills.filter((skill) => skill.name === name);
    const skill = plugin
      ? (namesakes.find((skill) => plugin.skills.includes(skill)) ??
        (namesakes.length === 1 ? namesakes[0] : undefined))
      : skillNamed(library.skills, name, 'Run "skillsite list" to see the names.');
    if (skill) skills.add(skill);
    if (plugin && !(skill && prefersSkill)) plugins.add(plugin);
  }
  return { skills: [...skills], plugins: [...plugins], unlisted };
}
