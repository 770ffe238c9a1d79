import { appendFileSync, statSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { Option, type Command } from 'commander';
import { openCache } from '../../cache/open-cache.ts';
import { rememberReading } from '../../cache/remember-reading.ts';
import { prefixOf } from '../../git/checkout.ts';
import { loadLibrary } from '../../library/load-library.ts';
import { librarySource } from '../../library/open-library.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { plural, someOf } from '../../model/text.ts';
import { compactReport } from '../../validate/reporters/compact.ts';
import { githubReport } from '../../validate/reporters/github.ts';
import { gitlabReport } from '../../validate/reporters/gitlab.ts';
import { JOB_SUMMARY_BYTES, jobSummary } from '../../validate/reporters/job-summary.ts';
import { jsonReport } from '../../validate/reporters/json.ts';
import { summaryLine } from '../../validate/reporters/report.ts';
import { sarifReport } from '../../validate/reporters/sarif.ts';
import { terminalReport } from '../../validate/reporters/terminal.ts';
import { rules } from '../../validate/rule-list.ts';
import { wholeLibraryAt } from '../../validate/selection.ts';
import { addInstalledOptions, installedFor, type InstalledFlags } from '../installed-option.ts';
import { examples, formatOption, libraryOption, presetOption, targetOption } from '../options.ts';
import { colorsFor, print, tell } from '../output.ts';
import { commandWithoutPreset } from '../shell-words.ts';
import { check, checkAndFix, checkSelection, type CheckFlags, type Outcome } from '../validate-check.ts';

const reporters = { json: jsonReport, github: githubReport, sarif: sarifReport, gitlab: gitlabReport };

interface Options extends CheckFlags, InstalledFlags {
  format: 'text' | 'compact' | keyof typeof reporters;
  quiet?: boolean;
  fix?: boolean;
  rules?: boolean;
}

/** Plain data, so that it can be cached. `text` is the report for a terminal, if that was asked for. */
type Report = Omit<Outcome, 'library'> & { text: string; listed: Diagnostic[]; hasFailed: boolean };

export function define(command: Command): void {
  addInstalledOptions(command, 'since', 'staged', 'fix')
    .description('Check a library, or only the given skills of one.')
    .argument('[paths...]', 'a library, or names, folders and files of skills')
    .addOption(libraryOption())
    .addOption(presetOption())
    .addOption(targetOption())
    .addOption(formatOption('text', 'compact', ...Object.keys(reporters)))
    .option('--strict', 'fail on warnings too, except vendored or, with --since, old ones')
    .option(
      '--since <ref>',
      'report only on skills that changed since a git ref, and on what the change broke',
    )
    .addOption(
      new Option('--staged', "check git's index, and report on what the commit changes or breaks").conflicts(
        'fix',
      ),
    )
    .option('--quiet', 'list only the findings that fail the check')
    .option('--no-inline-config', 'ignore the comments that silence findings')
    .option('--fix', 'fix YAML quoting, letter case in paths and byte order marks')
    .option('--no-cache', 'neither read nor write the cache')
    .option('--rules', 'list the rules, and check nothing')
    .addHelpText(
      'after',
      examples(
        'validate',
        'validate skills/deploy --strict',
        'validate --staged --quiet',
        'validate --since origin/main --format github',
      ),
    )
    .action(run);
}

async function run(paths: string[], options: Options): Promise<void> {
  if (options.rules) {
    const width = Math.max(...rules.map(({ id }) => id.length));
    print(rules.map(({ id, summary }) => `${id.padEnd(width)}  ${summary}`).join('\n'));
    return;
  }
  const report = await reportOn(paths, options);
  const { passedOver, text, skills, diagnostics } = report;
  process.exitCode = Number(report.hasFailed);
  if (passedOver.length > 0 && !options.quiet) {
    tell(`Passed over ${plural(passedOver.length, 'file')} of no skill: ${someOf(passedOver)}.`);
  }
  if (options.format !== 'text' && options.format !== 'compact')
    await printForProgram(report, options.format);
  else if (text !== '') print(text);
  if (options.format === 'compact' && !options.quiet) tell(summaryLine(skills, diagnostics));
}

/** A whole library that has not changed since the same command last ran is not even loaded. */
async function reportOn(paths: string[], options: Options): Promise<Report> {
  if (options.installed) {
    const { library, select } = await installedFor(options);
    return reportOf(await checkSelection({ folder: '.', library, skills: select(paths) }, options), options);
  }
  const isPlain = !options.fix && !options.staged && options.since === undefined;
  const folder = isPlain ? await wholeLibraryAt(paths, options.library) : undefined;
  if (!folder) return reportOf(await (options.fix ? checkAndFix : check)(paths, options), options);
  const cache = openCache(folder, { enabled: options.cache });
  const asked = JSON.stringify([options, terminalOptions(folder, options)]);
  return rememberReading(cache, ['report', asked], await librarySource(folder), async (source) => {
    const library = await loadLibrary(source, { cache });
    return reportOf(await checkSelection({ folder, library }, options), options);
  });
}

function reportOf({ library, ...outcome }: Outcome, options: Options): Report {
  const { folder, diagnostics, skills, strict } = outcome;
  const fails = ({ severity, vendored, isNew }: Pick<Diagnostic, 'severity' | 'vendored' | 'isNew'>) =>
    severity === 'error' || (strict && !vendored && (options.since === undefined || isNew === true));
  const listed = options.quiet ? diagnostics.filter(fails) : diagnostics;
  const findings = options.quiet ? outcome.findings.filter(fails) : outcome.findings;
  const style = { ...terminalOptions(folder, options), skills, listed };
  let text = '';
  if (options.format === 'compact') text = compactReport(listed, style.prefix);
  if (options.format === 'text' && (listed.length > 0 || !options.quiet))
    text = terminalReport(library, diagnostics, style);
  return { ...outcome, findings, listed, text, hasFailed: diagnostics.some(fails) };
}

function terminalOptions(folder: string, { preset }: Options) {
  const near = relative('.', folder);
  const prefix = (near.startsWith('..') ? folder : near).replaceAll(sep, '/');
  return { colors: colorsFor(process.stdout), preset, command: commandWithoutPreset(), prefix };
}

async function printForProgram(
  { folder, findings, diagnostics, listed, skills }: Report,
  format: keyof typeof reporters,
) {
  const report = {
    findings,
    diagnostics,
    listed,
    skills,
    prefix: format === 'json' ? '' : await placeInRepository(folder),
  };
  print(reporters[format](report));
  const summaryFile = process.env.GITHUB_STEP_SUMMARY;
  if (format !== 'github' || !summaryFile) return;
  const used = statSync(summaryFile, { throwIfNoEntry: false })?.size ?? 0;
  appendFileSync(summaryFile, jobSummary(report, JOB_SUMMARY_BYTES - used));
}

/** A checkout may have no git to ask. CI then runs from its top. */
async function placeInRepository(folder: string): Promise<string> {
  const fromGit = await prefixOf(folder);
  const fromHere = relative('.', folder).replaceAll(sep, '/');
  return fromGit ?? (fromHere.startsWith('..') ? '' : fromHere);
}
