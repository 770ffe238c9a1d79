import { withBody } from '../example.ts';
import { isMarkdownLink, isTemplate } from '../link-faults.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

export const linkOutside = defineRule({
  id: 'link-outside',
  summary: "A link leads above the library's folder.",
  reason: 'It cannot be checked, and neither the site nor an installed copy has its target.',
  remedy: 'Move the file into the skill, or link to its web address.',
  severity: 'warning',
  failing: withBody('See [the policy](../../../policy.md).'),
  passing: withBody('See [the policy](../../policy.md).', { 'policy.md': '# Policy\n' }),
  messages: {
    outside: ({ kind, value }: Record<'kind' | 'value', string>) =>
      `The ${kind} to ${quoted(value)} leads out of the library.`,
  },
  *checkFile(file, skill) {
    // A skill that is checked alone may rightly link to its siblings.
    if (skill.path === '.' || isTemplate(file)) return;
    for (const link of file.links) {
      if (link.target.kind !== 'outside' || !isMarkdownLink(link)) continue;
      yield { messageId: 'outside', values: { kind: link.kind, value: link.value }, span: link };
    }
  },
});
