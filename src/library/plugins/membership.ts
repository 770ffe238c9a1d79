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

/** Whether an agent gives two skills of one name the same name: both are in one plugin, or in none. */
export function shareNamespace({ plugins: left }: Skill, { plugins: right }: Skill): boolean {
  return left.length + right.length === 0 || left.some((plugin) => right.includes(plugin));
}
