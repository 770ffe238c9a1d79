import { relative, sep } from 'node:path';
import type { Command } from 'commander';
import type { Preset } from '../../model/config.ts';
import { jsonReport } from '../../validate/reporters/json.ts';
import { terminalReport } from '../../validate/reporters/terminal.ts';
import { isAbout, select } from '../../validate/selection.ts';
import { validate } from '../../validate/validate.ts';
import { examples, formatOption, libraryOption, presetOption, type LibraryOption } from '../options.ts';
import { colorsFor, print } from '../output.ts';

interface Options extends LibraryOption {
  preset?: Preset;
  format: 'text' | 'json';
  strict?: boolean;
}

export function define(command: Command): void {
  command
    .description('Check a library, or only the given skills of one.')
    .argument('[paths...]', 'a library, or folders and files of skills')
    .addOption(libraryOption())
    .addOption(presetOption())
    .addOption(formatOption('text', 'json'))
    .option('--strict', 'fail on warnings too, except those of vendored skills')
    .addHelpText('after', examples('validate', 'validate skills/deploy --strict'))
    .action(run);
}

async function run(paths: string[], { preset, format, strict, ...options }: Options): Promise<void> {
  const { folder, library, skills } = await select(paths, options.library);
  const diagnostics = validate(library, { preset }).filter(skills ? isAbout(skills) : () => true);
  const prefix = relative('.', folder).replaceAll(sep, '/');
  const report = { library, diagnostics, skills: (skills ?? library.skills).length, prefix };
  const colors = colorsFor(process.stdout);
  print(
    format === 'json'
      ? jsonReport(report)
      : terminalReport(library, diagnostics, { ...report, colors, preset }),
  );
  const fails = diagnostics.some(({ severity, vendored }) => severity === 'error' || (strict && !vendored));
  process.exitCode = fails ? 1 : 0;
}
