import { withBody } from '../example.ts';
import { defineRule } from '../rule.ts';
import { ruleNamedLike } from '../rule-names.ts';
import { directivesIn } from '../silencing.ts';
import { quoted } from '../wording.ts';

export const disableCommentInvalid = defineRule({
  id: 'disable-comment-invalid',
  summary: 'A "skillsite-disable" comment names no rule, or one that does not exist.',
  reason: 'It silences nothing.',
  remedy: 'Name each rule by its id, and put any reason after "--".',
  severity: 'warning',
  failing: withBody('<!-- skillsite-disable long-body -->'),
  passing: withBody('<!-- skillsite-disable body-too-long -- it is one table -->'),
  messages: {
    empty: 'The comment names no rule.',
    unknown: ({ id }: { id: string }) => `There is no rule ${quoted(id)}.`,
  },
  *checkFile({ document }, _, { ruleIds }) {
    for (const { comment, rules } of directivesIn(document)) {
      if (rules.length === 0) yield { messageId: 'empty', span: comment };
      const unknown = rules.find((id) => !ruleIds.includes(id));
      if (unknown === undefined) continue;
      yield {
        messageId: 'unknown',
        values: { id: unknown },
        suggestion: ruleNamedLike(unknown, ruleIds),
        span: comment,
      };
    }
  },
});
