import { closest } from '../../model/text.ts';
import { withFields } from '../example.ts';
import { KNOWN_KEYS } from '../harness-keys.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

/** Keys of other tools that happen to be close to a known one. */
const REAL_WORDS = [
  'mode',
  'models',
  'path',
  'agents',
  'content',
  'authors',
  'tasks',
  'date',
  'type',
  'books',
  'external',
  'interval',
];

export const keyMisspelled = defineRule({
  id: 'key-misspelled',
  summary: 'A frontmatter key is a near miss of a known one.',
  reason: 'Agents ignore keys that they do not know, so the setting silently does nothing.',
  remedy: 'Correct the spelling of the key.',
  severity: 'warning',
  failing: withFields({ allowed_tools: 'Read' }),
  passing: withFields({ 'allowed-tools': 'Read', team: 'platform' }),
  messages: {
    unread: ({ key }: { key: string }) => `No agent reads the key ${quoted(key)}.`,
    published: ({ key }: { key: string }) =>
      `The key ${quoted(key)} does not keep the skill from being published.`,
  },
  *checkSkill({ entry, internal }, { library }) {
    const { fields } = entry.document.frontmatter;
    for (const [key, field] of fields) {
      if (KNOWN_KEYS.includes(key) || REAL_WORDS.includes(key) || library.config.fields?.[key]) continue;
      const meant = closest(key, KNOWN_KEYS);
      if (!meant || fields.has(meant)) continue;
      yield { messageId: 'unread', values: { key }, suggestion: meant, span: field.key };
    }
    // The keys of `metadata` are free, but a typo in this one publishes what was meant to be private.
    for (const [key, field] of internal ? [] : (fields.get('metadata')?.fields ?? [])) {
      if (
        field.value !== true ||
        key === 'internal' ||
        REAL_WORDS.includes(key) ||
        !closest(key, ['internal'])
      )
        continue;
      yield { messageId: 'published', values: { key }, suggestion: 'internal', span: field.key };
    }
  },
});
