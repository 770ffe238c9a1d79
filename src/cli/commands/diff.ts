import type { Command } from 'commander';
import { openCache } from '../../cache/open-cache.ts';
import { diffLibraries } from '../../diff/diff-libraries.ts';
import { DIFF_FORMATS, formatDiff, type DiffFormat } from '../../diff/format-diff.ts';
import { refSource } from '../../files/ref-source.ts';
import { loadLibrary } from '../../library/load-library.ts';
import { SkillsiteError } from '../../model/errors.ts';
import type { Library } from '../../model/library.ts';
import { pluginsOf, type Plugin } from '../../model/plugin.ts';
import type { Skill } from '../../model/skill.ts';
import { pickSkill, skillNamed } from '../../model/skill-lookup.ts';
import { examples, formatOption, libraryOption, type LibraryOption } from '../options.ts';
import { print, tell } from '../output.ts';

export function define(command: Command): void {
  command
    .description('Show what changed for agents since a git branch, tag or commit.')
    .argument('<ref>', 'a branch, tag or commit')
    .argument('[names...]', 'report only on these skills and plugins')
    .addOption(libraryOption())
    .addOption(formatOption(...DIFF_FORMATS))
    .addHelpText('after', examples('diff main', 'diff v1.2.0 deploy', 'diff origin/main --format markdown'))
    .action(run);
}

async function run(
  ref: string,
  names: string[],
  { library = '.', format }: LibraryOption & { format: DiffFormat },
): Promise<void> {
  const cache = openCache(library);
  const after = await loadLibrary(library, { allowEmpty: true, cache });
  const { source, warning } = await refSource(library, ref);
  if (warning) tell(`warning: ${warning}`);
  const before = await loadLibrary(source, { allowEmpty: true, cache }).catch((error: unknown) => {
    if (!(error instanceof SkillsiteError)) throw error;
    throw new SkillsiteError(
      `The library cannot be read as it was at ${ref}: ${error.message}`,
      'Compare with a commit in which that is fixed.',
    );
  });
  // With nothing on either side this is the wrong folder, and loading it strictly says where it looked.
  if (before.skills.length === 0 && before.upstream.length === 0 && after.skills.length === 0)
    await loadLibrary(library, { cache });
  print(
    formatDiff(
      await diffLibraries(before, after, names.length > 0 ? named(names, [after, before]) : undefined),
      format,
      'Changes since',
      ref,
    ),
  );
}

/** A plugin comes with its skills, and a skill with its plugins. A name may be one that only the ref has. */
function named(names: string[], [after, before]: [Library, Library]): Set<Skill | Plugin> {
  return new Set(
    names.flatMap((name) => {
      const found = [after, before].flatMap((library): (Skill | Plugin)[] => {
        const plugin = library.plugins.find((plugin) => plugin.name === name);
        const skill = plugin ? undefined : pickSkill(library.skills, name);
        return plugin ? [plugin, ...plugin.skills] : skill ? [skill, ...pluginsOf(skill, library)] : [];
      });
      return found.length > 0
        ? found
        : skillNamed(after.skills, name, 'Run "skillsite list" to see the names.');
    }),
  );
}
