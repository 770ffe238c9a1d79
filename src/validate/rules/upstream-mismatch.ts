import type { Rule } from '../rule.ts';
import { withUpstream } from '../upstream-example.ts';

export const upstreamMismatch: Rule = {
  id: 'upstream-mismatch',
  summary: 'The vendored files, the lock and upstream.json disagree.',
  reason: 'The base layer is then not what was pinned and reviewed, and the next sync would lose the change.',
  remedy: 'Run "skillsite vendor sync", or keep an edit with "skillsite vendor patch <name>".',
  severity: 'error',
  vendoringFault: true,
  failing: withUpstream({ edited: true }),
  passing: withUpstream(),
};
