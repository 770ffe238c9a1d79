import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Option, type Command } from 'commander';
import { SkillsiteError } from '../../model/errors.ts';
import { plural, printable } from '../../model/text.ts';
import { buildUnlessUnchanged, type Build } from '../../build/build.ts';
import { terminalReport } from '../../validate/reporters/terminal.ts';
import { countOf } from '../../validate/reporters/report.ts';
import { examples } from '../options.ts';
import { colorsFor, print, tell } from '../output.ts';
import { createProgress } from '../../model/progress.ts';
import { commandWithoutPreset, shellCommand } from '../shell-words.ts';
import {
  addSiteOptions,
  chosenLibrary,
  DEFAULT_OUT,
  tellIfNodeIsOld,
  tellWarnings,
  validateCommand,
  type SiteFlags,
} from '../site-command.ts';

interface Options extends SiteFlags {
  out?: string;
  allowErrors?: boolean;
  cache: boolean;
  installed?: boolean;
}

const MANY_SKILLS = 1000;

export function define(command: Command): void {
  addSiteOptions(command.description('Validate the library and build its site.'))
    .option('--out <dir>', `where the site goes (default: ${DEFAULT_OUT} in the library)`)
    .option('--allow-errors', 'build every skill, broken ones too, and exit 0')
    .option('--no-cache', 'neither read nor write the cache')
    .addOption(new Option('--installed').hideHelp())
    .addHelpText(
      'after',
      examples('build', 'build ./skills --preset spec --site https://example.com --base /skills/'),
    )
    .action(build);
}

async function build(folder: string | undefined, options: Options): Promise<void> {
  if (options.installed)
    throw new SkillsiteError(
      'build refuses --installed, since the skills in your home folder are not for publishing.',
      'Browse them on this machine with `skillsite dev --installed`.',
    );
  tellIfNodeIsOld(options);
  const library = chosenLibrary(folder, options);
  const progress = createProgress();
  progress.show('Reading the library');
  const out = options.out ?? join(library, DEFAULT_OUT);
  const prefix = library === '.' ? '' : library;
  const command = commandWithoutPreset();
  const colors = colorsFor(process.stdout);
  let isReported = false;

  async function run(started: Build) {
    progress.clear();
    const { errors } = countOf(started.diagnostics);
    const { preset } = options;
    const style = {
      colors,
      preset,
      command,
      prefix,
      listCommand: validateCommand(library, options),
    };
    const report = terminalReport(started.library, started.diagnostics, style);
    print(report);
    isReported = true;
    if (errors > 0 && !options.allowErrors) {
      tell(`The site was not built. Fix the ${plural(errors, 'error')}, or add --allow-errors.`);
      process.exitCode = 1;
      return undefined;
    }

    if (started.library.skills.length > MANY_SKILLS) collectGarbageSooner();
    progress.show('Writing the site');
    const onProgress = (done: number, total: number) =>
      done < total
        ? progress.count('Writing files', done, total)
        : progress.show('Finishing the full-text index');
    return { report, ...(await started.write({ onProgress })) };
  }

  const asked = [command, colors.isColorSupported];
  const built = await buildUnlessUnchanged({ ...options, library, out }, asked, run).finally(progress.clear);
  if (!built) return;
  const { report, pages, skills, warnings, noMarketplace } = built;
  if (!isReported) print(report);
  tellWarnings(warnings);
  if (noMarketplace) tell(noMarketplace);
  print(printable(`Built ${plural(pages, 'page')} for ${plural(skills, 'skill')} in ${out}`));
  const place = options.out === undefined ? [prefix].filter(Boolean) : ['--out', out];
  tell(`To view it, run: ${shellCommand(['skillsite', 'preview', ...place])}`);
}

/**
 * V8 lets its heap grow to four times what is in use and keeps the pages that it frees, which for a large library
 * is over a gigabyte. A smaller build is spared this, since it costs a tenth of the time and the cached bytecode.
 */
function collectGarbageSooner(): void {
  setFlagsFromString('--heap-growing-percent=15');
  setFlagsFromString('--optimize-for-size');
}
