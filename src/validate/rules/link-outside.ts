import { withBody } from '../example.ts';
import { isMarkdownLink, isTemplate } from '../link-faults.ts';
import type { Rule } from '../rule.ts';
import { quoted } from '../wording.ts';

export const linkOutside: Rule = {
  id: 'link-outside',
  summary: "A link leads above the library's folder.",
  reason: 'It cannot be checked, and neither the site nor an installed copy has its target.',
  remedy: 'Move the file into the skill, or link to its web address.',
  severity: 'warning',
  failing: withBody('See [the policy](../../../policy.md).'),
  passing: withBody('See [the policy](../../policy.md).', { 'policy.md': '# Policy\n' }),
  *checkFile(file, skill) {
    // A skill that is checked alone may rightly link to its siblings.
    if (skill.path === '.' || isTemplate(file)) return;
    for (const link of file.links) {
      if (link.target.kind !== 'outside' || !isMarkdownLink(link)) continue;
      yield { message: `The ${link.kind} to ${quoted(link.value)} leads out of the library.`, span: link };
    }
  },
};
