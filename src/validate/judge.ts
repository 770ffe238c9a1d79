import { maskSecrets } from '../model/secrets.ts';
import { CONFIG_FILE } from '../model/config.ts';
import { refTo } from '../model/facts.ts';
import type { Finding } from '../model/finding.ts';
import type { Values } from '../model/messages.ts';
import { positionIn } from './lines.ts';
import { isHouseRule, suggestionOf, type Context, type Details, type Fault, type Rule } from './rule.ts';
import type { Severities } from './severity.ts';
import { UPSTREAM_FOLDER } from '../pins/layout.ts';

export type Judging = Pick<Context, 'isSilenced'> & { severities: Severities };

/** Places a rule's fault and gives it a severity. Nothing comes of one that is switched off or silenced. */
export function judge(
  rule: Rule,
  fault: Fault,
  defaults: Details,
  { severities, isSilenced }: Judging,
): Finding[] {
  const {
    skill = defaults.skill,
    file = defaults.file ?? CONFIG_FILE,
    position = defaults.position,
    span,
  } = fault;
  const { location, document } = typeof file === 'string' ? { location: file, document: undefined } : file;
  const vendored =
    (skill ? skill.layer === 'base' : location.startsWith(`${UPSTREAM_FOLDER}/`)) && !rule.vendoringFault;
  const level = severities.levelAt(location, rule, fault.severity);
  if (level === 'off' || (vendored && (rule.ownSkillsOnly || isHouseRule(rule)))) return [];
  if (document && isSilenced(document, rule.id, span?.start ?? 0)) return [];

  const located = document && span;
  const finding: Finding = {
    rule: rule.id,
    severity: vendored ? 'warning' : level,
    messageId: fault.messageId,
    values: fault.values && masked(fault.values),
    location,
    ...(located ? positionIn(document, span.start) : (position ?? { line: 1, column: 1 })),
    end: located && positionIn(document, span.end),
    skill: skill && refTo(skill),
    concerns: fault.concerns,
    suggestion: suggestionOf(fault),
    // Editing a vendored file would break its lock.
    replacement: vendored ? undefined : fault.replacement,
    vendored,
  };
  return [finding];
}

/** Here, before any wording cuts a key in two, so that no report of a finding can show one. */
function masked(values: Values): Values {
  const mask = (value: Values[string]) =>
    typeof value === 'string'
      ? maskSecrets(value)
      : typeof value === 'object'
        ? value.map((text) => maskSecrets(text))
        : value;
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, mask(value)]));
}
