import type { Inspection } from '../../model/capability.ts';
import type { Library } from '../../model/library.ts';
import { uniqueNamer, type Plugin } from '../../model/plugin.ts';
import type { Skill } from '../../model/skill.ts';
import { inspectPluginAlone, inspectSkillAlone } from '../inspect.ts';

/** A skill or a plugin, as the approvals file lists it. Each file of a library belongs to one. */
export interface Holder {
  section: 'skills' | 'plugins';
  name: string;
  /** What `approve` is given to mean it. */
  typed: string;
  skill?: Skill;
  plugin?: Plugin;
  inspect(): Inspection;
}

/** A plugin of another repository is only listed by the library, which ships none of its files. */
export function holdersIn(library: Library): Holder[] {
  const nameOf = uniqueNamer(library.skills);
  const skillNames = new Set(library.skills.map(({ name }) => name));
  return [
    ...library.skills.map((skill): Holder => ({
      section: 'skills',
      name: nameOf(skill),
      typed: nameOf(skill),
      skill,
      inspect: () => inspectSkillAlone(library, skill),
    })),
    ...library.plugins
      .filter(({ root }) => root !== undefined)
      .map((plugin): Holder => ({
        section: 'plugins',
        name: plugin.slug,
        typed: skillNames.has(plugin.slug) ? `${plugin.slug}:` : plugin.slug,
        plugin,
        inspect: () => inspectPluginAlone(library, plugin),
      })),
  ];
}
