import { isWithin } from '../../model/paths.ts';
import type { Snapshot, SourceSkill } from '../fetch/snapshot.ts';
import { isCalled } from './names.ts';
import { namesOf, pluginsUnder, type SourcePlugin } from './source-plugins.ts';

/** What following a source takes: each public plugin, and each public skill that no plugin brings. */
export async function everythingIn(
  snapshot: Snapshot,
  { path, except }: { path?: string; except: string[] },
): Promise<{ skills: SourceSkill[]; plugins: SourcePlugin[] }> {
  const { plugins } = await pluginsUnder(snapshot, path);
  // Any other SKILL.md in a plugin's folder is one of its files, such as an example.
  const isPartOf = (skill: SourceSkill, plugin: SourcePlugin) =>
    skill.plugins.includes(plugin.name) ||
    (plugin.from !== '.' &&
      isWithin(plugin.from, skill.from) &&
      !isWithin(`${plugin.from}/skills`, skill.from));
  return {
    skills: (await snapshot.skillsUnder(path)).filter(
      (skill) =>
        skill.listed && !isCalled(skill, except) && !plugins.some((plugin) => isPartOf(skill, plugin)),
    ),
    plugins: plugins.filter((plugin) => !namesOf(plugin).some((name) => except.includes(name))),
  };
}
