import { appendFileSync, statSync } from 'node:fs';
import { relative, sep } from 'node:path';
import type { Command } from 'commander';
import { openCache } from '../../cache/open-cache.ts';
import { rememberReading } from '../../cache/remember-reading.ts';
import { prefixOf } from '../../git/checkout.ts';
import { loadLibrary } from '../../library/load-library.ts';
import { librarySource } from '../../library/open-library.ts';
import type { Preset } from '../../model/config.ts';
import { SkillsiteError } from '../../model/errors.ts';
import type { Library } from '../../model/library.ts';
import { plural } from '../../model/text.ts';
import { diagnosticOf } from '../../validate/diagnostic.ts';
import { applyFixes } from '../../validate/fix.ts';
import { githubReport } from '../../validate/reporters/github.ts';
import { gitlabReport } from '../../validate/reporters/gitlab.ts';
import { JOB_SUMMARY_BYTES, jobSummary } from '../../validate/reporters/job-summary.ts';
import { jsonReport } from '../../validate/reporters/json.ts';
import { sarifReport } from '../../validate/reporters/sarif.ts';
import { terminalReport } from '../../validate/reporters/terminal.ts';
import { rules } from '../../validate/rule-list.ts';
import { select, wholeLibraryAt, type Selection } from '../../validate/selection.ts';
import type { Target } from '../../validate/targets.ts';
import { findingsIn, isAbout, type Standard } from '../../validate/validate.ts';
import {
  examples,
  formatOption,
  libraryOption,
  presetOption,
  targetOption,
  type LibraryOption,
} from '../options.ts';
import { colorsFor, print, tell } from '../output.ts';
import { commandWithoutPreset } from '../shell-words.ts';

const reporters = { json: jsonReport, github: githubReport, sarif: sarifReport, gitlab: gitlabReport };

interface Options extends LibraryOption {
  preset?: Preset;
  target?: Target[];
  format: 'text' | keyof typeof reporters;
  strict?: boolean;
  since?: string;
  fix?: boolean;
  rules?: boolean;
  cache: boolean;
}

type Outcome = Awaited<ReturnType<typeof checkSelection>>;
/** Plain data, so that it can be cached. `text` is the report for a terminal, if that was asked for. */
type Report = Omit<Outcome, 'library'> & { text: string };

/** One fix can bring another fault to light, as can mending one of several identical copies. */
const MOST_PASSES = 20;

export function define(command: Command): void {
  command
    .description('Check a library, or only the given skills of one.')
    .argument('[paths...]', 'a library, or folders and files of skills')
    .addOption(libraryOption())
    .addOption(presetOption())
    .addOption(targetOption())
    .addOption(formatOption('text', ...Object.keys(reporters)))
    .option('--strict', 'fail on warnings too, except those of vendored skills')
    .option(
      '--since <ref>',
      'report only on skills that changed since a git ref, and on what the change broke',
    )
    .option('--fix', 'mend what is mechanical: YAML quoting, letter case in paths, byte order marks')
    .option('--no-cache', 'neither read nor write the cache')
    .option('--rules', 'list the rules, and check nothing')
    .addHelpText(
      'after',
      examples('validate', 'validate skills/deploy --strict', 'validate --since origin/main --format github'),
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
  process.exitCode = Number(
    report.diagnostics.some(
      ({ severity, vendored }) => severity === 'error' || (options.strict && !vendored),
    ),
  );
  if (options.format === 'text') print(report.text);
  else await printForProgram(report, options.format);
}

/** A whole library that has not changed since the same command last ran is not even loaded. */
async function reportOn(paths: string[], options: Options): Promise<Report> {
  const folder =
    options.fix || options.since !== undefined ? undefined : wholeLibraryAt(paths, options.library);
  if (!folder) return reportOf(await (options.fix ? checkAndFix : check)(paths, options), options);
  const cache = openCache(folder, { enabled: options.cache });
  const asked = JSON.stringify([options, terminalOptions(folder, options)]);
  return rememberReading(cache, ['report', asked], await librarySource(folder), async (source) => {
    const library = await loadLibrary(source, { cache });
    return reportOf(await checkSelection({ folder, library }, options), options);
  });
}

async function check(paths: string[], options: Options): Promise<Outcome> {
  const cacheOf = (folder: string) => openCache(folder, { enabled: options.cache });
  return checkSelection(await select(paths, options.library, cacheOf), options);
}

async function checkSelection(
  { folder, library, skills: selected }: Selection,
  { since, preset, target: targets }: Options,
) {
  const { skills, findings } =
    since === undefined
      ? { skills: library.skills, findings: findingsIn(library, { preset, targets, skills: selected }) }
      : await checkSince(library, folder, since, { preset, targets });
  const checked = new Set(skills);
  const shown = selected ? findings.filter(isAbout(selected)) : findings;
  return {
    folder,
    library,
    findings: shown,
    diagnostics: shown.map(diagnosticOf),
    skills: (selected ?? skills).filter((skill) => checked.has(skill)).length,
  };
}

async function checkSince(library: Library, folder: string, ref: string, options: Standard) {
  const { refSource } = await import('../../files/ref-source.ts');
  const { validateSince } = await import('../../validate/since.ts');
  const { source, warning } = await refSource(folder, ref);
  if (!warning) return validateSince(library, source, options);
  // Against the tip of the ref, others' changes would be blamed on this one, so a gate must not guess.
  throw new SkillsiteError(
    `git finds no commit that this branch shares with ${ref}.`,
    'In a shallow clone, run `git fetch --unshallow`; in GitHub Actions give actions/checkout `fetch-depth: 0`.',
  );
}

async function checkAndFix(paths: string[], options: Options): Promise<Outcome> {
  let outcome = await check(paths, options);
  const mendedIn: string[] = [];
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const mended = applyFixes(outcome.folder, outcome.library, outcome.diagnostics);
    if (mended.length === 0) break;
    for (const { file, line, rule } of mended) {
      tell(`Mended ${rule} at ${file}:${line}`);
      mendedIn.push(file);
    }
    outcome = await check(paths, options);
  }
  tell(`Mended ${plural(mendedIn.length, 'finding')} in ${plural(new Set(mendedIn).size, 'file')}.`);
  return outcome;
}

function reportOf({ library, ...outcome }: Outcome, options: Options): Report {
  if (options.format !== 'text') return { ...outcome, text: '' };
  const { folder, diagnostics, skills } = outcome;
  return {
    ...outcome,
    text: terminalReport(library, diagnostics, { ...terminalOptions(folder, options), skills }),
  };
}

function terminalOptions(folder: string, { preset }: Options) {
  const near = relative('.', folder);
  const prefix = (near.startsWith('..') ? folder : near).replaceAll(sep, '/');
  return { colors: colorsFor(process.stdout), preset, command: commandWithoutPreset(), prefix };
}

async function printForProgram(
  { folder, findings, diagnostics, skills }: Report,
  format: keyof typeof reporters,
) {
  const report = {
    findings,
    diagnostics,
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
