import { plural } from '../../model/text.ts';
import type { Library } from '../../model/library.ts';

const FILES_SHOWN = 3;

/** A warning for each of the skills at these places in a source that needs a file which none of them brings along. */
export async function outsideWarnings(library: Library | undefined, places: string[]): Promise<string[]> {
  if (!library) return [];
  const { neededOutside } = await import('../../library/outside-files.ts');
  // Links between skills have a warning of their own.
  const inSkills = new Set(library.skills.flatMap(({ files }) => files.map(({ location }) => location)));
  return library.skills
    .filter(({ path }) => places.includes(path))
    .flatMap((skill) => {
      const { locations, plugin } = neededOutside(skill, library);
      const lacking = locations.filter((location) => !inSkills.has(location));
      if (lacking.length === 0) return [];
      const more = lacking.length - FILES_SHOWN;
      const list = lacking.slice(0, FILES_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : '');
      const remedy = plugin
        ? `Take its plugin whole, with --plugin ${plugin.name}.`
        : 'Check that it works without them.';
      return `warning: ${skill.name} needs ${plural(lacking.length, 'file')} outside its folder, which vendoring leaves behind: ${list}.\n  ${remedy}`;
    });
}
