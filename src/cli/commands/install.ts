import { homedir } from 'node:os';
import { Option, type Command } from 'commander';
import { DIFF_FORMATS, type DiffFormat } from '../../diff/format-diff.ts';
import { realFolder } from '../../files/folder-source.ts';
import { AGENTS, type Agent } from '../../model/agents.ts';
import { planInstall } from '../../install/commands/add.ts';
import { planAdoption } from '../../install/commands/adopt.ts';
import { change, type ChangeOptions } from '../../install/commands/change.ts';
import { planRemoval } from '../../install/commands/remove.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { offlineOption, timeoutOption } from '../fetch-options.ts';
import { parseAgent } from '../installed-option.ts';
import { examples, formatOption } from '../options.ts';
import { printFailure, tell } from '../output.ts';
import { reportCheck, reportDiff, reportOutcome, reportOutdated } from './install-reports.ts';

type Switch =
  | 'withLinks'
  | 'global'
  | 'update'
  | 'dryRun'
  | 'check'
  | 'outdated'
  | 'remove'
  | 'adopt'
  | 'force'
  | 'offline';
interface Flags extends Partial<Record<Switch, boolean>> {
  collection?: string[];
  plugin?: string[];
  agent?: Agent[];
  library?: string;
  ref?: string;
  path?: string;
  format: DiffFormat;
  timeout: number;
}

const CHOOSING = [
  'collection',
  'plugin',
  'withLinks',
  'agent',
  'ref',
  'path',
  'update',
  'remove',
  'adopt',
  'dryRun',
  'force',
  'format',
];

export function define(command: Command): void {
  command
    .description('Put skills where agents read them, and keep them in step with their library.')
    .argument('[source]', 'owner/name, a git URL, a local path or a built site (default: restore the lock)')
    .argument('[skills...]', 'the skills to take, as name or plugin:name (default: all)')
    .option('--collection <name>', "take a collection's skills, and its new members on update", collect)
    .option('--plugin <name>', "take a plugin's skills, and its new ones on update", collect)
    .option('--with-links', 'also take the skills that the chosen ones name')
    .option('--agent <name>', `${AGENTS.join(', ')} (default: claude-code and agents)`, collectAgents)
    .option('--ref <ref>', 'a branch or tag to follow, or a commit (default: the default branch)')
    .option('--path <folder>', 'the folder of the source that holds the skills, or one skill')
    .option('--global', 'install in your home folder, for every project')
    .addOption(
      new Option('--library <dir>', 'the project to install in (default: the current folder)').conflicts(
        'global',
      ),
    )
    .option('--update', 'take what the sources offer now, after showing what changes')
    .option('--dry-run', 'only show the changes')
    .addOption(
      new Option('--check', 'verify the installed skills offline; exits 1 on a difference').conflicts([
        ...CHOOSING,
        'outdated',
      ]),
    )
    .addOption(new Option('--outdated', 'exit 1, with one line, if a source has moved').conflicts(CHOOSING))
    .addOption(
      new Option('--remove', 'remove the named skills, source, collection, plugin or agent').conflicts([
        'update',
        'ref',
        'withLinks',
      ]),
    )
    .addOption(
      new Option('--adopt', 'take over the named skills of `npx skills`, or all, at their sources').conflicts(
        ['collection', 'plugin', 'withLinks', 'agent', 'ref', 'path', 'update', 'remove'],
      ),
    )
    .option('--force', 'overwrite local edits, and skills of the same name that were installed another way')
    .addOption(formatOption(...DIFF_FORMATS))
    .addOption(offlineOption())
    .addOption(timeoutOption())
    .addHelpText(
      'after',
      examples(
        'install owner/repo deploy --with-links',
        'install https://skills.example.com --collection web --agent codex',
        'install --update --dry-run',
      ),
    )
    .action(run);
}

const collect = (typed: string, earlier: string[] = []) => [
  ...earlier,
  ...typed
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean),
];

const collectAgents = (typed: string, earlier: Agent[] = []) => [
  ...earlier,
  ...typed.split(',').map(parseAgent),
];

async function run(source: string | undefined, skills: string[], flags: Flags): Promise<void> {
  const { global = false, force = false, offline = false, dryRun = false, timeout, format } = flags;
  const scope = { root: realFolder(global ? homedir() : (flags.library ?? '.')), global };
  if ((flags.check && source !== undefined) || (flags.outdated && skills.length > 0))
    throw new SkillsiteError('--check and --outdated look at all that is installed.', 'Leave out the names.');
  if (
    [source, flags.ref, flags.path, ...skills].some((word) => word?.trim() === '') ||
    flags.collection?.length === 0 ||
    flags.plugin?.length === 0
  )
    throw new SkillsiteError('An argument is empty.', 'Check that any variable in the command is set.');
  if (flags.check) return reportCheck(scope);
  if (flags.outdated) return reportOutdated(scope, { offline, timeout, tell: () => undefined }, source);
  if (format !== 'text' && !flags.update && !flags.adopt && !dryRun)
    throw new SkillsiteError(
      '--format is for the report of --update, --adopt or --dry-run.',
      'Add one of them, or leave it out.',
    );

  const {
    collection: collections = [],
    plugin: plugins = [],
    agent: agents = [],
    withLinks = false,
    update = false,
    ref,
    path,
  } = flags;
  const request = { source, skills, collections, plugins, agents, withLinks, update, ref, path };
  const options: ChangeOptions = {
    ...{ force, offline, timeout, dryRun, tell },
    sweeps: source === undefined && !flags.remove && !flags.adopt,
    report: (diff, planned) => reportDiff(diff, planned, format),
    refuse(error) {
      printFailure(error);
      process.exitCode = 2;
    },
  };
  const plan = flags.remove ? planRemoval : planInstall;
  const outcome = await change(scope, options, (fetcher, project) =>
    flags.adopt
      ? planAdoption(fetcher, project, source === undefined ? [] : [source, ...skills], force)
      : plan(fetcher, project, request),
  );
  if (outcome) reportOutcome(outcome, scope, { dryRun, format });
}
