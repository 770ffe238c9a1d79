import { collectionsOf } from '../../library/collections.ts';
import { withConfig } from '../example.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

export const collectionUnmatched = defineRule({
  id: 'collection-unmatched',
  summary: 'A pattern or tag of a collection fits no skill.',
  reason: 'Most often it is mistyped or the skill was renamed, so the collection is not what was meant.',
  remedy: 'Correct it in the config, or remove it.',
  severity: 'warning',
  failing: withConfig({ collections: { ops: { include: ['ship'] } } }),
  passing: withConfig({ collections: { ops: { include: ['deploy'] } } }),
  messages: {
    unmatched: ({ name, key, value }: Record<'name' | 'key' | 'value', string>) =>
      `In the collection "${name}", ${quoted(value)} under "${key}" fits no skill.`,
  },
  *checkLibrary({ library }) {
    for (const { name, unmatched } of collectionsOf(library)) {
      for (const { key, value } of unmatched) {
        yield { messageId: 'unmatched', values: { name, key, value } };
      }
    }
  },
});
