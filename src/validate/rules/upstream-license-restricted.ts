import { defineRule } from '../rule.ts';
import { withUpstream } from '../upstream-example.ts';
import { quoted } from '../wording.ts';

type Values = Record<'name' | 'statedIn', string>;

export const upstreamLicenseRestricted = defineRule({
  id: 'upstream-license-restricted',
  summary: "A vendored skill's licence is proprietary, or is not one that skillsite recognises.",
  reason: '`build` publishes a copy of the skill, and its licence may forbid that.',
  remedy:
    'Read the terms. If they forbid publishing, remove the skill with "skillsite vendor remove". If they allow it, turn this rule off in the config.',
  severity: 'warning',
  failing: withUpstream({ license: 'Proprietary' }),
  passing: withUpstream(),
  messages: {
    proprietary: ({ name, statedIn }: Values) =>
      `The licence of ${quoted(name)} is proprietary (see ${statedIn}), and a build publishes a copy of the skill.`,
    unrecognised: ({ name, statedIn }: Values) =>
      `The licence of ${quoted(name)} is not recognised (see ${statedIn}), and a build publishes a copy of the skill.`,
  },
  checkFact: (fact) =>
    fact.kind === 'license-restricted' && {
      messageId: fact.isProprietary ? 'proprietary' : 'unrecognised',
      values: { name: fact.name, statedIn: fact.statedIn },
      concerns: [fact.folder, fact.statedIn],
    },
});
