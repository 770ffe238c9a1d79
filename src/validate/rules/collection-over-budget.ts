import { collectionsOf } from '../../library/collections.ts';
import { count } from '../../model/messages.ts';
import { withConfig } from '../example.ts';
import { defineRule } from '../rule.ts';

export const collectionOverBudget = defineRule({
  id: 'collection-over-budget',
  summary: "A collection's names and descriptions cost more tokens than its budget.",
  reason: 'Whoever installs the collection pays that in every conversation.',
  remedy: 'Shorten its longest descriptions, take skills out of it, or raise its "budget".',
  severity: 'warning',
  failing: withConfig({ collections: { ops: { budget: 10 } } }),
  passing: withConfig({ collections: { ops: { budget: 100 } } }),
  messages: {
    over: ({ name, tokens, budget }: { name: string; tokens: number; budget: string }) =>
      `The collection "${name}" takes about ${count(tokens)} tokens to list; its budget is ${budget}.`,
  },
  *checkLibrary({ library }) {
    for (const { name, tokens, budget = Infinity } of collectionsOf(library)) {
      if (tokens > budget) yield { messageId: 'over', values: { name, tokens, budget: count(budget) } };
    }
  },
});
