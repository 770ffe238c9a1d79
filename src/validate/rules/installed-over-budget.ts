import { count } from '../../model/messages.ts';
import { withLongDescriptions } from '../example.ts';
import { defineRule } from '../rule.ts';

export const installedOverBudget = defineRule({
  id: 'installed-over-budget',
  summary:
    "Under --installed, the names and descriptions of an agent's skills exceed the room that it has for them.",
  reason: 'The agent then shortens or drops descriptions, so some skills are never chosen.',
  remedy:
    'Remove the skills and plugins that you do not use, or install them only in the projects that need them.',
  severity: 'warning',
  failing: { ...withLongDescriptions(8, '.claude/skills'), installed: true },
  passing: { ...withLongDescriptions(7, '.claude/skills'), installed: true },
  messages: {
    over: ({
      agent,
      skills,
      tokens,
      limit,
      when,
    }: Record<'agent' | 'when', string> & Record<'skills' | 'tokens' | 'limit', number>) =>
      `${agent} needs about ${count(tokens)} tokens to list its ${count(skills, 'skill')}, of which this is the longest. Its budget is ${count(limit)}, at ${when}.`,
  },
  checkFact(fact) {
    if (fact.kind !== 'over-budget') return undefined;
    const { agent, skills, tokens, limit, when } = fact;
    return { messageId: 'over', values: { agent, skills, tokens, limit, when } };
  },
});
