import { Option, type Command } from 'commander';
import { DIFF_FORMATS, formatDiff, type DiffFormat } from '../../diff/format-diff.ts';
import type { LibraryDiff } from '../../diff/library-diff.ts';
import { plural, printable } from '../../model/text.ts';
import { skillFolder, sourceFolder } from '../../pins/layout.ts';
import { shortPin } from '../../pins/manifest.ts';
import { jsonReport } from '../../validate/reporters/json.ts';
import { listFindings } from '../../validate/reporters/listing.ts';
import { summaryLine } from '../../validate/reporters/report.ts';
import { add, type AddRequest } from '../../vendoring/commands/add.ts';
import { recordPatch } from '../../vendoring/commands/patch.ts';
import { remove } from '../../vendoring/commands/remove.ts';
import { sync } from '../../vendoring/commands/sync.ts';
import { verify } from '../../vendoring/commands/verify.ts';
import { withWorkspace, type VendorOptions, type Workspace } from '../../vendoring/workspace.ts';
import { offlineOption, timeoutOption } from '../fetch-options.ts';
import { examples, formatOption, libraryOption, type LibraryOption } from '../options.ts';
import { colorsFor, print, tell } from '../output.ts';
import { printVendored } from '../vendored-capabilities.ts';
import { summarise } from '../summarise.ts';
import { reportOutdated } from './vendor-outdated.ts';
import { countSkills } from '../../vendoring/count-skills.ts';

interface SharedFlags extends LibraryOption {
  force?: boolean;
  offline?: boolean;
  timeout: number;
}

export function define(command: Command): void {
  command
    .description(
      'Copy skills and plugins from other repositories into upstream/, each pinned to one version.',
    )
    .addOption(libraryOption())
    .addOption(offlineOption())
    .addOption(timeoutOption())
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('after', examples('vendor add owner/repo pdf docx', 'vendor update --dry-run'));
  const force = () => new Option('--force', 'discard local changes that are in the way');

  command
    .command('add')
    .description('Copy skills or plugins from a source, and pin the source to its current version.')
    .argument(
      '<source>',
      'owner/name, a git URL, a page on GitHub or GitLab, a local repository or bundle, a site with a skills index, or a tar.gz or zip URL',
    )
    .argument('[skills...]', 'the skills to take (default: all)')
    .option('--follow', 'take every public skill and plugin, now and at each update')
    .option('--except <names...>', 'skills and plugins to leave out', commaList)
    .option('--plugin <name>', 'take this plugin whole; may be repeated', commaList)
    .option('--owner <text>', 'who answers for the source, shown on its page')
    .option('--ref <ref>', 'a branch, tag or commit (default: the default branch)')
    .option('--path <folder>', 'where in the source to look for skills')
    .option('--name <name>', "the source's name, which gives its folder under upstream/")
    .option('--license <id>', "the source's licence (default: read from its licence file)")
    .addOption(force())
    .addHelpText(
      'after',
      examples(
        'vendor add owner/repo --follow',
        'vendor add owner/repo pdf docx --ref v2.1.0',
        'vendor add https://skills.example.com',
      ),
    )
    .action(runAdd);

  command
    .command('sync')
    .description('Restore upstream/ to the pinned versions. It never changes a version.')
    .addOption(force())
    .addHelpText('after', examples('vendor sync', 'vendor sync --offline'))
    .action(runSync);

  command
    .command('verify')
    .description('Check, offline, that upstream/, the lock and the manifest agree.')
    .option('--remote', 'also fetch each source, and check the lock against it')
    .addOption(formatOption('text', 'json'))
    .addHelpText('after', examples('vendor verify', 'vendor verify --remote'))
    .action(runVerify);

  command
    .command('outdated')
    .description('List the sources that have moved or have a newer tag. Exits 1 if there are any.')
    .addOption(formatOption('text', 'json'))
    .addHelpText('after', examples('vendor outdated', 'vendor outdated --format json'))
    .action(({ format }: { format: string }, self: Command) => {
      const { library, options } = settingsOf(self);
      return reportOutdated(library, options, format);
    });

  command
    .command('update')
    .description('Update vendored skills to the newest version of their source, and show what changes.')
    .argument('[sources...]', 'the sources to update (default: all)')
    .option('--dry-run', 'only show the changes')
    .option('--ref <ref>', 'a branch or tag to follow from now on, or a commit')
    .addOption(formatOption(...DIFF_FORMATS))
    .addOption(force())
    .addHelpText('after', examples('vendor update --dry-run', 'vendor update owner/repo --format markdown'))
    .action(runUpdate);

  command
    .command('patch')
    .description('Record your edits to a vendored skill or plugin, so that sync and update keep them.')
    .argument('<skill>', 'the skill or plugin that you edited under upstream/')
    .addOption(force())
    .addHelpText('after', examples('vendor patch pdf'))
    .action(runPatch);

  command
    .command('remove')
    .description('Remove vendored skills, plugins or whole sources.')
    .argument('<names...>', 'skills, plugins or sources')
    .addOption(force())
    .addHelpText('after', examples('vendor remove pdf', 'vendor remove owner/repo'))
    .action(runRemove);
}

const commaList = (typed: string, before: string[] = []) => [
  ...before,
  ...typed.split(',').flatMap((name) => name.trim() || []),
];

function settingsOf(command: Command): { library: string; options: VendorOptions } {
  const { library = '.', force = false, offline = false, timeout } = command.optsWithGlobals<SharedFlags>();
  return { library, options: { force, offline, timeout, tell } };
}

function inWorkspace<Result>(
  command: Command,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const { library, options } = settingsOf(command);
  return withWorkspace(library, options, work);
}

async function runAdd(
  address: string,
  skills: string[],
  { plugin: plugins = [], except = [], ...flags }: Partial<AddRequest> & { plugin?: string[] },
  command: Command,
): Promise<void> {
  const { source, added, changed } = await inWorkspace(command, (workspace) =>
    add(workspace, { ...flags, address, skills, plugins, except }),
  );
  const from = `from ${source.name} at ${shortPin(source.pin)}`;
  if (added.length === 0)
    return print(printable(`${changed ? 'Changed what is' : 'Already'} vendored ${from}.`));
  const whole = added.filter(({ plugin }) => plugin).length;
  const count = countSkills(added);
  const nested = whole === 0 && count > added.length ? `, with ${count - added.length} nested in them` : '';
  const names = summarise(added.map(({ name, plugin }) => plugin?.name ?? name));
  print(
    printable(
      `Vendored ${counted(count, whole)} ${from} into ${sourceFolder(source.slug)}: ${names}${nested}.`,
    ),
  );
  await printVendored(
    command.optsWithGlobals<SharedFlags>().library,
    added.map(({ name }) => skillFolder(source.slug, name)),
  );
}

const counted = (skills: number, plugins: number) =>
  [(skills > 0 || plugins === 0) && plural(skills, 'skill'), plugins > 0 && plural(plugins, 'plugin')]
    .filter(Boolean)
    .join(' and ');

async function runSync(_flags: object, command: Command): Promise<void> {
  const { changed, written, removed } = await inWorkspace(command, sync);
  if (written.length > 0) print(printable(`Wrote ${summarise(written)}.`));
  if (removed.length > 0) print(printable(`Removed ${summarise(removed)}.`));
  print(`upstream/ ${changed ? 'now' : 'already'} matches the pins.`);
}

async function runVerify(flags: { remote?: boolean; format: string }, command: Command): Promise<void> {
  const { library, options } = settingsOf(command);
  const { skills, diagnostics } = await verify(library, flags.remote ? options : undefined);
  if (flags.format === 'json') print(jsonReport({ skills, diagnostics }));
  else {
    const listed = listFindings(diagnostics, { colors: colorsFor(process.stdout) });
    print([...listed, summaryLine(skills, diagnostics, 'vendored skill')].join('\n\n'));
  }
  if (diagnostics.some(({ severity }) => severity === 'error')) process.exitCode = 1;
}

async function runUpdate(
  names: string[],
  { ref, dryRun = false, format }: { ref?: string; dryRun?: boolean; format: DiffFormat },
  command: Command,
): Promise<void> {
  // Only this command always needs the library's loader, which is slow to load.
  const { update } = await import('../../vendoring/commands/update.ts');
  const report = (diff: LibraryDiff, unreached: string[]) => {
    const but = unreached.length > 0 ? `, apart from ${unreached.join(', ')}` : '';
    const whole = { ...diff, unreached };
    print(formatDiff(whole, format, `Update of the vendored skills${but}`));
  };
  const failed = await inWorkspace(command, (workspace) =>
    update(workspace, { names, ref, dryRun, withTotals: format === 'json', report }),
  );
  for (const { source, error } of failed)
    tell(`error: ${source.slug} was not updated. ${error.message}\n  ${error.hint}`);
  if (failed.length > 0) process.exitCode = 2;
  if (dryRun) tell('This was a dry run: nothing was written.');
}

async function runPatch(skill: string, _flags: object, command: Command): Promise<void> {
  const { path, files, changed } = await inWorkspace(command, (workspace) => recordPatch(workspace, skill));
  if (files.length > 0)
    print(
      printable(
        `${changed ? 'Recorded' : 'Already recorded:'} your changes to ${summarise(files)} in ${path}.`,
      ),
    );
  else
    print(
      printable(
        `${skill} is as upstream has it${changed ? `, so ${path} is removed` : ': there is nothing to record'}.`,
      ),
    );
}

async function runRemove(names: string[], _flags: object, command: Command): Promise<void> {
  const removed = await inWorkspace(command, (workspace) => remove(workspace, names));
  const plugins = removed.filter(({ kind }) => kind === 'plugin').length;
  const listed = removed.length > 0 ? `: ${summarise(removed.map(({ name }) => name))}` : '';
  print(printable(`Removed ${counted(removed.length - plugins, plugins)}${listed}.`));
}
