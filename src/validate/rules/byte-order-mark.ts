import { skillFile, withEntry, withFields } from '../example.ts';
import { defineRule } from '../rule.ts';

export const byteOrderMark = defineRule({
  id: 'byte-order-mark',
  summary: 'SKILL.md starts with a byte order mark.',
  reason: 'Some agents look for "---" in the first three bytes, and reject the skill.',
  remedy: 'Save the file as UTF-8 without a BOM.',
  severity: 'warning',
  errorFor: ['agentskills'],
  fixable: true,
  failing: withEntry({ described: 'saved as "UTF-8 with BOM"', content: () => `\ufeff${skillFile()}` }),
  passing: withFields({}),
  messages: {
    mark: 'The file starts with a byte order mark, which some agents reject.',
  },
  *checkSkill({ entry }) {
    if (entry.document.hasBom) yield { messageId: 'mark', replacement: '' };
  },
});
