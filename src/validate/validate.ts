import type { Preset } from '../model/config.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { Fact, SkillRef } from '../model/facts.ts';
import type { Finding } from '../model/finding.ts';
import type { Library } from '../model/library.ts';
import { ancestorsOf, isWithin } from '../model/paths.ts';
import { isMarkdownFile, type Skill } from '../model/skill.ts';
import { compareText } from '../model/text.ts';
import { diagnosticOf } from './diagnostic.ts';
import { judge } from './judge.ts';
import { remembering } from './remembered-findings.ts';
import type { Change, Context, Rule } from './rule.ts';
import { ruleIds, rules } from './rule-list.ts';
import { severitiesOf, type Severities } from './severity.ts';
import { isSilenced } from './silencing.ts';
import type { Target } from '../model/agents.ts';

export interface ValidateOptions {
  /** Defaults to the preset in the library's config. */
  preset?: Preset;
  /** Adds what this consumer would reject. */
  target?: Target;
}

export interface Standard {
  /** Defaults to the preset in the library's config. */
  preset?: Preset;
  /** Adds what any of these consumers would reject. Defaults to those in the config. */
  targets?: readonly Target[];
  /** False to ignore the comments that silence findings. */
  inlineConfig?: boolean;
}

export interface CheckOptions extends Standard {
  /** Checks only these, and gives only the findings that belong to them. */
  skills?: Skill[];
  /** With `skills`, also gives the findings that lie in these files. */
  files?: string[];
  /** Adds the rules that judge a change. */
  change?: Change;
}

interface Run extends Context {
  rules: Rule[];
  severities: Severities;
}

const ruleOrder = new Map(ruleIds.map((id, index) => [id, index]));

/** Every finding, in order of file and position. Throws when the config names an unknown rule. */
export function validate(library: Library, { preset, target }: ValidateOptions = {}): Diagnostic[] {
  // Nothing is remembered of a copy, and a program may have changed the library since it last asked.
  const skills = library.skills.map((skill) => ({ ...skill }));
  return findingsIn({ ...library, skills }, { preset, targets: target && [target] }).map(diagnosticOf);
}

/** As `validate`, but as data. A skill that an update of the library left alone is not checked again. */
export function findingsIn(library: Library, options: CheckOptions = {}): Finding[] {
  const { preset = library.config.preset, skills = library.skills, change, inlineConfig = true } = options;
  const targets = options.targets?.length ? options.targets : (library.config.targets ?? []);
  const severities = severitiesOf(library.config, preset, targets);
  const applies = (rule: Rule) =>
    severities.isOn(rule) && (!rule.targets || rule.targets.some((known) => targets.includes(known)));
  const run: Run = {
    library,
    skills,
    targets,
    ruleIds,
    change,
    rules: rules.filter(applies),
    severities,
    inlineConfig,
    isSilenced: inlineConfig ? isSilenced : () => false,
  };
  const check = (skill: Skill, seen = library) => checkSkill(skill, { ...run, library: seen });
  const findingsOf = change
    ? (skill: Skill) => check(skill)
    : remembering(library, `${preset} ${targets.join()} ${inlineConfig}`, check);

  const shared = [...checkFacts(run), ...checkLibrary(run)];
  return [
    ...(options.skills ? shared.filter(isAbout(skills, options.files)) : shared),
    ...skills.flatMap(findingsOf),
  ].sort(
    (left, right) =>
      compareText(left.location, right.location) ||
      left.line - right.line ||
      left.column - right.column ||
      (ruleOrder.get(left.rule) ?? 0) - (ruleOrder.get(right.rule) ?? 0),
  );
}

/** Returns a test for the findings that belong to any of `skills`, or lie in `files`. Two of one name share the finding that says so. */
export function isAbout(skills: SkillRef[], files: string[] = []): (finding: Finding) => boolean {
  const paths = new Set(skills.map(({ path }) => path));
  const names = new Set(skills.map(({ name }) => name));
  const locations = new Set(files);
  return ({ skill, rule, location }) =>
    locations.has(location) ||
    (skill !== undefined && (paths.has(skill.path) || (rule === 'name-duplicate' && names.has(skill.name))));
}

function checkFacts(run: Run): Finding[] {
  const { library, rules } = run;
  const byPath = new Map(
    library.skills.flatMap((skill) => [skill, ...skill.overrides]).map((skill) => [skill.path, skill]),
  );
  // The lock knows a vendored folder, but not the skills nested in it, nor the names that they declare.
  const ownerOf = ({ skill, location }: Fact) => {
    if (!skill) return undefined;
    const places = [...ancestorsOf(location).filter((folder) => isWithin(skill.path, folder)), skill.path];
    return places.map((path) => byPath.get(path)).find(Boolean) ?? skill;
  };
  return rules.flatMap((rule) =>
    library.facts.flatMap((fact) => {
      const fault = rule.checkFact?.(fact);
      return fault
        ? judge(rule, fault, { skill: ownerOf(fact), file: fact.location, position: fact.position }, run)
        : [];
    }),
  );
}

function checkLibrary(run: Run): Finding[] {
  return run.rules.flatMap((rule) =>
    [...(rule.checkLibrary?.(run) ?? [])].flatMap((fault) => judge(rule, fault, {}, run)),
  );
}

function checkSkill(skill: Skill, run: Run): Finding[] {
  const findings: Finding[] = [];
  const documents = skill.files.filter(isMarkdownFile);
  for (const rule of run.rules) {
    for (const fault of rule.checkSkill?.(skill, run) ?? [])
      findings.push(...judge(rule, fault, { skill, file: skill.entry }, run));
    if (!rule.checkFile) continue;
    for (const file of documents) {
      for (const fault of rule.checkFile(file, skill, run))
        findings.push(...judge(rule, fault, { skill, file }, run));
    }
  }
  return findings;
}
