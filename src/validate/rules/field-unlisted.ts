import { configFile, withFields } from '../example.ts';
import { SPEC_KEYS } from '../fields.ts';
import { defineRule, OPT_IN } from '../rule.ts';
import { quoted } from '../wording.ts';

const config = configFile({ fields: { version: {} }, rules: { 'field-unlisted': 'error' } });

export const fieldUnlisted = defineRule({
  id: 'field-unlisted',
  summary: 'A frontmatter key is neither in the spec nor under "fields" in the config.',
  reason: 'A library that turns this on keeps its skills to a known set of keys.',
  remedy: 'Move the key under "metadata", or list it under "fields" in the config.',
  severity: OPT_IN,
  failing: withFields({ model: 'opus' }, config),
  passing: withFields({ version: '1.0.0' }, config),
  messages: {
    unlisted: ({ key }: { key: string }) => `This library does not allow the key ${quoted(key)}.`,
  },
  *checkSkill({ entry }, { library }) {
    const allowed = [...SPEC_KEYS, ...Object.keys(library.config.fields ?? {})];
    for (const [key, field] of entry.document.frontmatter.fields) {
      if (!allowed.includes(key)) yield { messageId: 'unlisted', values: { key }, span: field.key };
    }
  },
});
