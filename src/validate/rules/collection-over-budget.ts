import { collectionsOf } from '../../library/collections.ts';
import { formatCount } from '../../model/text.ts';
import { withConfig } from '../example.ts';
import type { Rule } from '../rule.ts';

export const collectionOverBudget: Rule = {
  id: 'collection-over-budget',
  summary: "A collection's names and descriptions cost more tokens than its budget.",
  reason: 'Whoever installs the collection pays that in every conversation.',
  remedy: 'Shorten its longest descriptions, take skills out of it, or raise its "budget".',
  severity: 'warning',
  failing: withConfig({ collections: { ops: { budget: 10 } } }),
  passing: withConfig({ collections: { ops: { budget: 100 } } }),
  *checkLibrary({ library }) {
    for (const { name, tokens, budget = Infinity } of collectionsOf(library)) {
      if (tokens <= budget) continue;
      yield {
        message: `The collection "${name}" takes about ${formatCount(tokens)} tokens to list; its budget is ${formatCount(budget)}.`,
      };
    }
  },
};
