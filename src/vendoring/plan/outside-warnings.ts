import type { FileSource } from '../../files/file-source.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { plural } from '../../model/text.ts';

const FILES_SHOWN = 3;

/** A warning for each of the skills at these places in a source that needs a file which none of them brings along. */
export async function outsideWarnings(tree: FileSource | undefined, places: string[]): Promise<string[]> {
  if (!tree || places.length === 0) return [];
  const [{ loadLibrary }, { neededOutside }] = await Promise.all([
    import('../../library/load-library.ts'),
    import('../../library/outside-files.ts'),
  ]);
  const library = await loadLibrary(tree, { lazy: true, allowEmpty: true }).catch((error: unknown) => {
    if (error instanceof SkillsiteError) return undefined;
    throw error;
  });
  if (!library)
    return [
      'warning: The source cannot be read as a library, so files that its skills need outside their folders were not looked for.',
    ];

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
        ? `Install the plugin "${plugin.name}" to get all of it.`
        : 'Check that it works without them.';
      return `warning: ${skill.name} needs ${plural(lacking.length, 'file')} outside its folder, which vendoring leaves behind: ${list}.\n  ${remedy}`;
    });
}
