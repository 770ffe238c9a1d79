import { CONFIG_FILE, type Preset } from '../model/config.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { Library } from '../model/library.ts';
import { isMarkdownFile } from '../model/skill.ts';
import { compareText } from '../model/text.ts';
import { positionIn } from './lines.ts';
import { isHouseRule, wordsOf, type Change, type Context, type Finding, type Rule } from './rule.ts';
import { ruleIds, rules } from './rule-list.ts';
import { severitiesOf, type Severities } from './severity.ts';
import { isSilenced } from './silencing.ts';
import type { Target } from './targets.ts';

export interface ValidateOptions {
  /** Defaults to the preset in the library's config. */
  preset?: Preset;
  /** Adds what this consumer would reject. */
  target?: Target;
}

/** Every finding, in order of file and position. Throws when the config names an unknown rule. */
export function validate(library: Library, options: ValidateOptions = {}): Diagnostic[] {
  return diagnose(library, options);
}

/** As `validate`, and given a change, with the rules that judge it. */
export function diagnose(
  library: Library,
  { preset, target }: ValidateOptions,
  change?: Change,
): Diagnostic[] {
  const severities = severitiesOf(library.config, preset ?? library.config.preset, target);
  const diagnostics: Diagnostic[] = [];
  for (const rule of rules) {
    if (!severities.isOn(rule) || (rule.targets && !rule.targets.some((known) => known === target))) continue;
    for (const finding of findingsOf(rule, { library, target, ruleIds, change })) {
      const diagnostic = diagnosticOf(rule, finding, severities);
      if (diagnostic) diagnostics.push(diagnostic);
    }
  }
  return diagnostics.sort(
    (left, right) =>
      compareText(left.file, right.file) || left.line - right.line || left.column - right.column,
  );
}

function* findingsOf(rule: Rule, context: Context): Iterable<Finding> {
  for (const fact of context.library.facts) {
    const fault = rule.checkFact?.(fact);
    const skill = fault && context.library.skills.find(({ path }) => path === fact.skill?.path);
    if (fault)
      yield {
        ...wordsOf(rule, fault),
        file: fact.location,
        position: fact.position,
        skill: skill || undefined,
      };
  }
  yield* rule.checkLibrary?.(context) ?? [];
  if (!rule.checkSkill && !rule.checkFile) return;
  for (const skill of context.library.skills) {
    for (const finding of rule.checkSkill?.(skill, context) ?? []) yield { skill, ...finding };
    if (!rule.checkFile) continue;
    for (const file of skill.files) {
      if (!isMarkdownFile(file)) continue;
      for (const finding of rule.checkFile(file, skill, context)) yield { skill, file, ...finding };
    }
  }
}

function diagnosticOf(rule: Rule, finding: Finding, severities: Severities): Diagnostic | undefined {
  const { skill, span, file = skill?.entry ?? CONFIG_FILE } = finding;
  const { location, document } = typeof file === 'string' ? { location: file, document: undefined } : file;
  const vendored = skill?.layer === 'base' && !rule.vendoringFault;
  const level = severities.levelAt(location, rule);
  if (level === 'off' || (vendored && isHouseRule(rule))) return undefined;
  if (document && isSilenced(document, rule.id, span?.start ?? 0)) return undefined;

  const located = document && span;
  return {
    rule: rule.id,
    severity: vendored ? 'warning' : level,
    message: finding.message,
    hint: finding.hint ?? rule.remedy,
    skill: skill?.name ?? null,
    file: location,
    ...(located ? positionIn(document, span.start) : (finding.position ?? { line: 1, column: 1 })),
    ...(located && { end: positionIn(document, span.end) }),
    // Editing a vendored file would break its lock.
    ...(vendored ? { vendored } : finding.replacement !== undefined && { replacement: finding.replacement }),
  };
}

export { countOf } from './reporters/report.ts';
