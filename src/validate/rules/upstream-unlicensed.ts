import { defineRule } from '../rule.ts';
import { withUpstream } from '../upstream-example.ts';

export const upstreamUnlicensed = defineRule({
  id: 'upstream-unlicensed',
  summary: 'A vendored source has no licence.',
  reason: 'Without one you may have no right to copy or publish its skills.',
  remedy: 'Ask its owner, and record the answer as "license" in upstream.json.',
  severity: 'warning',
  failing: withUpstream({ licensed: false }),
  passing: withUpstream(),
  messages: {
    unlicensed: ({ source }: { source: string }) =>
      `The source "${source}" has no licence, so you may have no right to copy or publish its skills.`,
  },
  checkFact: (fact) =>
    fact.kind === 'unlicensed' && { messageId: 'unlicensed', values: { source: fact.source } },
});
