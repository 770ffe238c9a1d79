import { withBody } from '../example.ts';
import type { Rule } from '../rule.ts';
import { suggestRule } from '../rule-names.ts';
import { directivesIn } from '../silencing.ts';
import { quoted } from '../wording.ts';

export const disableCommentInvalid: Rule = {
  id: 'disable-comment-invalid',
  summary: 'A "skillsite-disable" comment names no rule, or one that does not exist.',
  reason: 'It silences nothing.',
  remedy: 'Name each rule by its id, and put any reason after "--".',
  severity: 'warning',
  failing: withBody('<!-- skillsite-disable long-body -->'),
  passing: withBody('<!-- skillsite-disable body-too-long -- it is one table -->'),
  *checkFile({ document }, _, { ruleIds }) {
    for (const { comment, rules } of directivesIn(document)) {
      if (rules.length === 0) yield { message: 'The comment names no rule.', span: comment };
      const unknown = rules.find((id) => !ruleIds.includes(id));
      if (unknown === undefined) continue;
      const hint = suggestRule(unknown, ruleIds) || undefined;
      yield { message: `There is no rule ${quoted(unknown)}.`, hint, span: comment };
    }
  },
};
