import { isWithin } from '../../model/paths.ts';
import { withBody } from '../example.ts';
import { isMarkdownLink, isTemplate } from '../link-faults.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

/** People read these in the repository, where the link works. */
const FOR_PEOPLE = /^(readme|changelog|contributing)[^/]*$/i;

export const linkLeavesSkill = defineRule({
  id: 'link-leaves-skill',
  summary: 'A link leads to a file of the repository that is in no skill.',
  reason:
    "Installing a skill copies only its folder, so the link works in the repository alone. A file that the skill's plugin ships is passed over, and so are the links of a README.",
  remedy: 'Copy the file into the skill, or link to its web address.',
  severity: 'warning',
  failing: withBody('Read [the policy](../../policy.md).', { 'policy.md': '# Policy\n' }),
  passing: withBody('Read [the policy](https://example.com/policy.md).', { 'policy.md': '# Policy\n' }),
  messages: {
    leaves: ({ kind, value }: Record<'kind' | 'value', string>) =>
      `The ${kind} to ${quoted(value)} leads to no skill's files, so an installed copy will not have its target.`,
  },
  *checkFile(file, { path, pluginRoot }) {
    if (isTemplate(file) || FOR_PEOPLE.test(file.path)) return;
    for (const link of file.links) {
      if (link.target.kind !== 'repository' || !isMarkdownLink(link)) continue;
      const { location } = link.target;
      const isShipped =
        isWithin(path, location) || (pluginRoot !== undefined && isWithin(pluginRoot, location));
      if (isShipped || isWithin(location, path)) continue;
      yield {
        messageId: 'leaves',
        values: { kind: link.kind, value: link.value },
        concerns: [location],
        span: link,
      };
    }
  },
});
