import { pathMatcher } from '../library/path-matcher.ts';
import { CONFIG_FILE, type Config, type Preset } from '../model/config.ts';
import { SkillsiteError } from '../model/errors.ts';
import { levelUnder, type Level, type Rule } from './rule.ts';
import { ruleIds } from './rule-list.ts';
import { ruleNamedLike } from './rule-names.ts';
import type { Target } from '../model/agents.ts';

export interface Severities {
  /** False when no file can have a finding of this rule, so that it need not run. */
  isOn(rule: Rule): boolean;
  /** `asked` stands in for the preset's level. */
  levelAt(location: string, rule: Rule, asked?: Level): Level;
}

export function severitiesOf(config: Config, preset: Preset, targets: readonly Target[] = []): Severities {
  refuseUnknownRules(config);
  const overrides = config.overrides.map(({ paths, rules }) => ({ matches: pathMatcher(paths), rules }));
  const levelOf = (rule: Rule, asked?: Level) =>
    config.rules[rule.id] ??
    asked ??
    (rule.errorFor?.some((target) => targets.includes(target)) ? 'error' : levelUnder(preset, rule));
  return {
    isOn: (rule) => levelOf(rule) !== 'off' || overrides.some(({ rules }) => rules[rule.id]),
    levelAt: (location, rule, asked) =>
      overrides.findLast(({ matches, rules }) => rules[rule.id] && matches(location))?.rules[rule.id] ??
      levelOf(rule, asked),
  };
}

function refuseUnknownRules(config: Config): void {
  const ids = [config, ...config.overrides].flatMap(({ rules }) => Object.keys(rules));
  const faults = [...new Set(ids)]
    .filter((id) => !ruleIds.includes(id))
    .map((id) => {
      const meant = ruleNamedLike(id, ruleIds);
      return `${CONFIG_FILE}: unknown rule "${id}".${meant ? ` Did you mean "${meant}"?` : ''}`;
    });
  if (faults.length > 0) {
    throw new SkillsiteError(
      faults.join('\n'),
      'Correct the id. "skillsite validate --rules" lists them all.',
    );
  }
}
