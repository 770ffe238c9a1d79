import type { Rule } from '../rule.ts';
import { withUpstream } from '../upstream-example.ts';

export const upstreamUnlicensed: Rule = {
  id: 'upstream-unlicensed',
  summary: 'A vendored source has no licence.',
  reason: 'Without one you may have no right to copy or publish its skills.',
  remedy: 'Ask its owner, and record the answer as "license" in upstream.json.',
  severity: 'warning',
  failing: withUpstream({ licensed: false }),
  passing: withUpstream(),
};
