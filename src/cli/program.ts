import { Command, CommanderError } from 'commander';
import { packageVersion } from '../model/package-version.ts';
import { commands } from './command-list.ts';
import { printFailure, watchOutput } from './output.ts';

const program = new Command('skillsite')
  .description('Turn a folder of Agent Skills into a checked, searchable, installable site.')
  .version(packageVersion)
  .showHelpAfterError('Add --help for usage.')
  .addHelpText(
    'after',
    '\nExample:\n  skillsite build ./my-skills\n\nExit codes: 0 passed, 1 findings, 2 could not run.',
  )
  .exitOverride();

watchOutput();

try {
  const [, , first = ''] = process.argv;
  const asked = commands.filter(([name]) => name === first);
  for (const [name, load] of asked.length > 0 || /^(-V|--version)$/.test(first) ? asked : commands)
    (await load()).define(program.command(name));
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) printFailure(error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
}
