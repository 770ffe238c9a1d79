import { isWithin, type LibraryPath } from '../../model/paths.ts';
import type { Skill } from '../../model/skill.ts';
import type { DeclaredPlugin } from './declared.ts';

/** Returns a function that gives the skill in a folder, and those nested in it. */
export function skillsByFolder(skills: Skill[]): (folder: LibraryPath) => Skill[] {
  const byPath = new Map(skills.map((skill) => [skill.path, skill]));
  const withNested = (skill: Skill): Skill[] => [skill, ...skill.children.flatMap(withNested)];
  return (folder) => {
    const skill = byPath.get(folder);
    return skill ? withNested(skill) : [];
  };
}

/** Tells each skill which plugins have it. */
export function joinPlugins(skills: Skill[], plugins: DeclaredPlugin[]): void {
  const skillsAt = skillsByFolder(skills);
  for (const { name, root, skillFolders } of plugins) {
    for (const skill of skillFolders.flatMap(skillsAt)) {
      if (!skill.plugins.includes(name)) skill.plugins.push(name);
      if (root !== undefined && isWithin(root, skill.path)) skill.pluginRoot ??= root;
    }
  }
}

/** Whether two skills of one name have nothing to tell them apart: both are in one plugin, or in none and from one source. */
export function shareNamespace(left: Skill, right: Skill): boolean {
  return left.plugins.length + right.plugins.length === 0
    ? left.vendored?.source.slug === right.vendored?.source.slug
    : left.plugins.some((plugin) => right.plugins.includes(plugin));
}
