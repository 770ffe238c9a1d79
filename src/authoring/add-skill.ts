import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';
import { ancestorsOf, isWithin } from '../model/paths.ts';
import { SkillsiteError } from '../model/errors.ts';
import type { Library } from '../model/library.ts';
import type { Plugin } from '../model/plugin.ts';
import { skillsFolderOf } from './plugin-home.ts';

/** The skills folder that holds most of the library's own skills. */
function homeOfSkills({ skills, roots, config }: Library): string {
  const counts = new Map<string, number>();
  for (const { path, layer, parent } of skills) {
    const root = roots.findLast((root) => isWithin(root, path));
    if (layer === 'base' || parent || root === undefined) continue;
    const home = ancestorsOf(path).find((folder) => folder === root || posix.basename(folder) === 'skills');
    if (home !== undefined) counts.set(home, (counts.get(home) ?? 0) + 1);
  }
  const [fullest] = [...counts].sort(([, left], [, right]) => right - left);
  return fullest?.[0] ?? (config.roots && roots.at(-1)) ?? 'skills';
}

/** The folder, within the library at `top`, for a new skill. Throws when the name or the folder is taken. */
export function placeForSkill(
  library: Library,
  top: string,
  name: string,
  hint: string,
  plugin?: Plugin,
): string {
  const namesake = library.skills.find(
    (skill) =>
      skill.name === name && skill.layer === 'library' && (!plugin || skill.plugins.includes(plugin.name)),
  );
  if (namesake) throw new SkillsiteError(`${namesake.entry.location} is already named "${name}".`, hint);
  const path = posix.join(plugin ? skillsFolderOf(plugin) : homeOfSkills(library), name);
  if (lstatSync(join(top, path), { throwIfNoEntry: false })) {
    throw new SkillsiteError(`${path} already exists.`, hint);
  }
  const nearest = ancestorsOf(path).find((folder) => existsSync(join(top, folder))) ?? '.';
  if (relative(realpathSync(top), realpathSync(join(top, nearest))).split(sep)[0] === '..') {
    throw new SkillsiteError(`${nearest} leads out of the library.`, 'Give its target as --library.');
  }
  return path;
}

/** Makes the folder with its SKILL.md, or leaves nothing behind. */
export function writeSkill(folder: string, text: string): void {
  mkdirSync(join(folder, '..'), { recursive: true });
  mkdirSync(folder);
  try {
    writeFileSync(join(folder, 'SKILL.md'), text);
  } catch (error) {
    rmSync(folder, { recursive: true });
    throw error;
  }
}
