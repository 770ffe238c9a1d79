// What `validate` checks: the files on disk or in git's index, whole or as a change.
import { openCache } from '../cache/open-cache.ts';
import type { FileSource } from '../files/file-source.ts';
import { loadLibrary } from '../library/load-library.ts';
import type { Preset } from '../model/config.ts';
import { SkillsiteError } from '../model/errors.ts';
import type { Finding } from '../model/finding.ts';
import type { Library } from '../model/library.ts';
import type { Skill } from '../model/skill.ts';
import { plural } from '../model/text.ts';
import { diagnosticOf } from '../validate/diagnostic.ts';
import { reachOf } from '../validate/file-reach.ts';
import { applyFixes } from '../validate/fix.ts';
import { select, type Loader, type Selection } from '../validate/selection.ts';
import type { Target } from '../model/agents.ts';
import { findingsIn, isAbout, type Standard } from '../validate/validate.ts';
import type { LibraryOption } from './options.ts';
import { tell } from './output.ts';

export interface CheckFlags extends LibraryOption {
  preset?: Preset;
  target?: Target[];
  strict?: boolean;
  since?: string;
  staged?: boolean;
  inlineConfig: boolean;
  cache: boolean;
}

interface Checked {
  skills: Skill[];
  findings: Finding[];
}

export type Outcome = Awaited<ReturnType<typeof checkSelection>>;

/** One fix can bring another fault to light, as can fixing one of several identical copies. */
const MOST_PASSES = 20;
const VERSION_RULES = ['version-unchanged', 'plugin-version-unchanged'];

export async function check(paths: string[], options: CheckFlags): Promise<Outcome> {
  const load: Loader = async (folder, reading) => {
    const cache = openCache(folder, { enabled: options.cache });
    if (!options.staged) return loadLibrary(folder, { ...reading, cache });
    const { stagedSource } = await import('../files/ref-source.ts');
    // A commit may come before the first skill, or remove the last.
    return loadLibrary(await stagedSource(folder), { ...reading, cache, allowEmpty: true });
  };
  return checkSelection(await select(paths, options.library, load), options);
}

export async function checkSelection(selection: Selection, options: CheckFlags) {
  const { folder, library, skills: named, passedOver: strays = [] } = selection;
  const { files, passedOver, skills: reached } = reachOf(library, named ?? [], strays);
  // What a commit breaks is found anyway, and the old findings of other skills are not its fault.
  const selected = named && (options.staged ? named : reached);
  const { logo, logoDark, customCss } = library.config;
  if (!selected && (logo || logoDark || customCss?.length))
    await (await import('../site/check-assets.ts')).checkAssets(library);
  const standard = { preset: options.preset, targets: options.target, inlineConfig: options.inlineConfig };
  const checkAll = async (): Promise<Checked> => ({
    skills: selected ?? library.skills,
    findings: findingsIn(library, {
      ...standard,
      skills: selected,
      files: options.staged ? strays : files,
    }),
  });
  let checked: Checked;
  if (options.since === undefined && !options.staged) checked = await checkAll();
  else {
    const change = await checkChange(library, folder, standard, options);
    if (!selected) checked = change;
    // A hook's list of files must not hide what the commit breaks elsewhere.
    else if (options.staged) checked = joined(change, await checkAll());
    else checked = narrowed(change, selected, files);
  }
  const { skills, findings } = checked;
  return {
    folder,
    library,
    findings,
    diagnostics: findings.map(diagnosticOf),
    skills: skills.length,
    passedOver,
    strict: options.strict ?? library.config.strict ?? false,
  };
}

function narrowed({ skills, findings }: Checked, selected: Skill[], files: string[]): Checked {
  const wanted = new Set(selected);
  return {
    skills: skills.filter((skill) => wanted.has(skill)),
    findings: findings.filter(isAbout(selected, files)),
  };
}

/** A finding that the change does not report is an old one. */
function joined(change: Checked, more: Checked): Checked {
  const keyOf = ({ location, line, column, rule, values }: Finding) =>
    JSON.stringify([location, line, column, rule, values]);
  const known = new Set(change.findings.map(keyOf));
  const old = more.findings
    .filter((finding) => !known.has(keyOf(finding)))
    .map((finding) => ({ ...finding, isNew: false }));
  return { skills: [...new Set([...change.skills, ...more.skills])], findings: [...change.findings, ...old] };
}

async function checkChange(
  library: Library,
  folder: string,
  standard: Standard,
  { since, cache }: CheckFlags,
) {
  const { headSource } = await import('../files/ref-source.ts');
  const { validateSince } = await import('../validate/since.ts');
  const before = since === undefined ? await headSource(folder) : await forkSource(folder, since);
  const change = await validateSince(library, before, {
    ...standard,
    cache: openCache(folder, { enabled: cache }),
  });
  if (since !== undefined) return change;
  // A version is raised once on a branch, not in each of its commits.
  return { ...change, findings: change.findings.filter(({ rule }) => !VERSION_RULES.includes(rule)) };
}

export async function forkSource(folder: string, ref: string): Promise<FileSource> {
  const { refSource } = await import('../files/ref-source.ts');
  const { source, warning } = await refSource(folder, ref);
  if (!warning) return source;
  // Against the tip of the ref, others' changes would be blamed on this one, so a gate must not guess.
  throw new SkillsiteError(
    `git finds no commit that this branch shares with ${ref}.`,
    'In a shallow clone, run `git fetch --unshallow`; in GitHub Actions give actions/checkout `fetch-depth: 0`.',
  );
}

export async function checkAndFix(paths: string[], options: CheckFlags): Promise<Outcome> {
  let outcome = await check(paths, options);
  const fixedIn: string[] = [];
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const fixed = applyFixes(outcome.folder, outcome.library, outcome.diagnostics);
    if (fixed.length === 0) break;
    for (const { file, line, rule } of fixed) {
      tell(`Fixed ${rule} at ${file}:${line}`);
      fixedIn.push(file);
    }
    outcome = await check(paths, options);
  }
  tell(`Fixed ${plural(fixedIn.length, 'finding')} in ${plural(new Set(fixedIn).size, 'file')}.`);
  return outcome;
}
