import type { Diagnostic } from '../model/diagnostic.ts';
import type { Finding } from '../model/finding.ts';
import { oncePer } from '../model/lazy.ts';
import { wordsOf } from './rule.ts';
import { rules } from './rule-list.ts';

const byId = new Map(rules.map((rule) => [rule.id, rule]));

/** A finding in words. One that outlives an update is worded once. */
export const diagnosticOf = oncePer(word);

function word(finding: Finding): Diagnostic {
  const { severity, skill, location, line, column, end, concerns, vendored, replacement, isNew } = finding;
  const rule = byId.get(finding.rule);
  if (!rule) throw new Error(`There is no rule "${finding.rule}".`);
  return {
    rule: rule.id,
    severity,
    ...wordsOf(rule, finding),
    skill: skill?.name ?? null,
    file: location,
    line,
    column,
    ...(end && { end }),
    ...(concerns && { concerns }),
    ...(vendored && { vendored }),
    ...(isNew !== undefined && { isNew }),
    ...(replacement !== undefined && { replacement }),
  };
}
