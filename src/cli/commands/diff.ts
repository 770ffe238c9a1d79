import type { Command } from 'commander';
import { openCache } from '../../cache/open-cache.ts';
import { diffLibraries } from '../../diff/diff-libraries.ts';
import { DIFF_FORMATS, formatDiff, type DiffFormat } from '../../diff/format-diff.ts';
import { refSource } from '../../files/ref-source.ts';
import { loadLibrary } from '../../library/load-library.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { examples, formatOption, libraryOption, type LibraryOption } from '../options.ts';
import { print, tell } from '../output.ts';

export function define(command: Command): void {
  command
    .description('Show what changed in meaning since a git ref.')
    .argument('<ref>', 'a branch, tag or commit')
    .addOption(libraryOption())
    .addOption(formatOption(...DIFF_FORMATS))
    .addHelpText('after', examples('diff main', 'diff origin/main --format markdown'))
    .action(run);
}

async function run(
  ref: string,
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
      'Compare with a commit in which that is mended.',
    );
  });
  // With nothing on either side this is the wrong folder, and loading it strictly says where it looked.
  if (before.skills.length === 0 && before.upstream.length === 0 && after.skills.length === 0)
    await loadLibrary(library, { cache });
  print(formatDiff(await diffLibraries(before, after), format, 'Changes since', ref));
}
