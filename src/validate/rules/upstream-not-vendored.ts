import { defineRule } from '../rule.ts';
import { withUpstream } from '../upstream-example.ts';

export const upstreamNotVendored = defineRule({
  id: 'upstream-not-vendored',
  summary: 'A source in upstream.json has not been vendored.',
  reason: 'Builds are offline, so its skills would be missing from the site.',
  remedy: 'Run "skillsite vendor sync", and commit what it writes.',
  severity: 'error',
  vendoringFault: true,
  failing: withUpstream({ vendored: false }),
  passing: withUpstream(),
  messages: {
    absent: ({ source }: { source: string }) => ({
      message: `The source "${source}" is pinned, but its skills are not vendored yet.`,
      hint: 'Run `skillsite vendor sync`.',
    }),
  },
  checkFact: (fact) =>
    fact.kind === 'not-vendored' && { messageId: 'absent', values: { source: fact.source } },
});
