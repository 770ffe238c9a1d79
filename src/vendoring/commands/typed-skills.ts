import { SkillsiteError } from '../../model/errors.ts';
import { isSkillFolderName, type PinnedSource } from '../../pins/manifest.ts';

/** The names among `typed`, and the plugin of each that was typed as `plugin:name`. */
export function typedSkills(typed: string[]): { names: string[]; plugins: Map<string, string> } {
  const plugins = new Map<string, string>();
  const names = typed.map((whole) => {
    const [, plugin, name = whole] = /^([^:/]+):(.+)$/.exec(whole) ?? [];
    if (!isSkillFolderName(name))
      throw new SkillsiteError(
        `"${whole}" is not a skill's name.`,
        'Give the name alone, and its folder with --path.',
      );
    const other = plugins.get(name) ?? plugin;
    if (plugin !== undefined && other !== plugin)
      throw new SkillsiteError(
        `${other}:${name} and ${whole} would be put in one folder.`,
        'Choose one of them.',
      );
    if (plugin !== undefined) plugins.set(name, plugin);
    return name;
  });
  return { names, plugins };
}

/** The source's `plugins` once the `added` skills are in it. */
export function pluginsAfter(
  { skills, plugins: before = {} }: PinnedSource,
  added: Set<string>,
  typed: Map<string, string>,
): PinnedSource['plugins'] {
  for (const [name, plugin] of typed) {
    if (added.has(name) || before[name] === plugin) continue;
    throw new SkillsiteError(
      `A skill named "${name}" is already vendored from this source.`,
      `To take ${plugin}:${name} in its place, first run \`skillsite vendor remove ${name}\`.`,
    );
  }
  const entries = [...Object.entries(before).filter(([name]) => skills.includes(name)), ...typed];
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
