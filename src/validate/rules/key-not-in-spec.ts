import { labelOf, targetsWhere, type Target } from '../../model/agents.ts';
import { withFields } from '../example.ts';
import { SPEC_KEYS } from '../fields.ts';
import { defineRule } from '../rule.ts';
import { quotedList } from '../wording.ts';

const REJECTING = targetsWhere(({ rejects }) => rejects?.includes('other-keys'));

export const keyNotInSpec = defineRule({
  id: 'key-not-in-spec',
  summary: "The frontmatter has a key beyond the spec's six.",
  reason: 'An upload to claude.ai and the reference validator both fail on any other key.',
  remedy: 'Move it under "metadata", or remove it.',
  severity: 'error',
  targets: REJECTING,
  failing: withFields({ version: '1.0.0' }),
  passing: withFields({ metadata: '\n  version: 1.0.0' }),
  messages: {
    extra: ({ target, keys }: { target: Target; keys: string[] }) =>
      `${labelOf(target)} rejects the ${keys.length > 1 ? 'keys' : 'key'} ${quotedList(keys, 10)}.`,
  },
  *checkSkill({ entry }, { targets }) {
    const extra = [...entry.document.frontmatter.fields].filter(([key]) => !SPEC_KEYS.includes(key));
    const [first] = extra;
    if (!first) return;
    for (const target of REJECTING.filter((known) => targets.includes(known))) {
      yield { messageId: 'extra', values: { target, keys: extra.map(([key]) => key) }, span: first[1].key };
    }
  },
});
