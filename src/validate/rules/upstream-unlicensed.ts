import { defineRule } from '../rule.ts';
import { withUpstream } from '../upstream-example.ts';

export const upstreamUnlicensed = defineRule({
  id: 'upstream-unlicensed',
  summary: 'A vendored source or skill has no licence.',
  reason: 'Without one you may have no right to copy or publish its skills.',
  remedy: 'Ask its owner, and record the answer as "license" in upstream.json.',
  severity: 'warning',
  failing: withUpstream({ license: '' }),
  passing: withUpstream(),
  messages: {
    unlicensed: ({ source }: { source: string }) =>
      `The source "${source}" has no licence, so you may have no right to copy or publish its skills.`,
    skill: ({ source, name }: Record<'source' | 'name', string>) =>
      `No licence of the source "${source}" covers "${name}", so you may have no right to copy or publish it.`,
  },
  checkFact(fact) {
    if (fact.kind !== 'unlicensed') return undefined;
    const { source, name, folder } = fact;
    return name && folder
      ? { messageId: 'skill', values: { source, name }, concerns: [folder] }
      : { messageId: 'unlicensed', values: { source } };
  },
});
