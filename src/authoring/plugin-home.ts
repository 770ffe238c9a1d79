import { posix } from 'node:path';
import { SkillsiteError } from '../model/errors.ts';
import type { Library } from '../model/library.ts';
import type { LibraryPath } from '../model/paths.ts';
import type { Plugin } from '../model/plugin.ts';
import { closest, someOf } from '../model/text.ts';

/**
 * The plugin that a new skill goes into: the one that is named, or the only one with skills. There is none when
 * the library keeps its skills outside the folders of its plugins.
 */
export function pluginForSkill({ plugins, skills }: Library, typed: string | undefined): Plugin | undefined {
  const local = plugins.filter(({ root }) => root !== undefined);
  const names = local.map(({ name }) => name);
  if (typed === undefined) {
    const own = skills.filter(({ layer }) => layer === 'library');
    if (own.length > 0 && own.every(({ pluginRoot }) => pluginRoot === undefined)) return undefined;
    if (local.length < 2) return local[0];
    throw new SkillsiteError(
      `The library has ${local.length} plugins that the skill could go into.`,
      `Choose one with --plugin: ${someOf(names)}.`,
    );
  }
  const plugin = local.find(({ name }) => name === typed);
  if (plugin) return plugin;
  const meant = closest(typed, names);
  const choices = names.length > 0 ? `Its plugins are ${someOf(names)}.` : 'Leave out --plugin.';
  throw new SkillsiteError(
    plugins.some(({ name }) => name === typed)
      ? `The plugin "${typed}" lies in another repository.`
      : `The library has no plugin named "${typed}".`,
    meant ? `Did you mean "${meant}"?` : choices,
  );
}

/** The folder that holds the plugin's skills, or else the one in which agents look for them. */
export function skillsFolderOf({ root = '.', skills, skillFolders }: Plugin): LibraryPath {
  const folders = skills
    .filter(({ parent, layer, path }) => !parent && layer === 'library' && path !== root)
    .map(({ path }) => posix.dirname(skillFolders[path] ?? path));
  const usual = posix.join(root, 'skills');
  return folders.includes(usual) ? usual : (folders[0] ?? usual);
}
