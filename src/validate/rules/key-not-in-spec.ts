import { withFields } from '../example.ts';
import { SPEC_KEYS } from '../fields.ts';
import type { Rule } from '../rule.ts';
import { CONSUMERS } from '../targets.ts';
import { quotedList } from '../wording.ts';

export const keyNotInSpec: Rule = {
  id: 'key-not-in-spec',
  summary: "The frontmatter has a key beyond the spec's six.",
  reason: 'An upload to claude.ai and the reference validator both fail on any other key.',
  remedy: 'Move it under "metadata", or remove it.',
  severity: 'error',
  targets: ['claude-ai', 'agentskills'],
  failing: withFields({ version: '1.0.0' }),
  passing: withFields({ metadata: '\n  version: 1.0.0' }),
  *checkSkill({ entry }, { target = 'agentskills' }) {
    const extra = [...entry.document.frontmatter.fields].filter(([key]) => !SPEC_KEYS.includes(key));
    const [first] = extra;
    if (!first) return;
    const keys = quotedList(
      extra.map(([key]) => key),
      10,
    );
    yield {
      message: `${CONSUMERS[target]} rejects the ${extra.length > 1 ? 'keys' : 'key'} ${keys}.`,
      span: first[1].key,
    };
  },
};
