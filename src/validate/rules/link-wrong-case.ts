import { withBody } from '../example.ts';
import { caseFault, caseMessages, isMarkdownLink } from '../link-faults.ts';
import { defineRule, LINK_SEVERITY } from '../rule.ts';

const files = { 'skills/deploy/references/Hosts.md': '# Hosts\n' };

export const linkWrongCase = defineRule({
  id: 'link-wrong-case',
  summary: 'A link differs from the real file in letter case.',
  reason: 'It works on macOS and Windows, and breaks on Linux and on the web.',
  remedy: 'Write the path exactly as the file is named.',
  severity: LINK_SEVERITY,
  fixable: true,
  failing: withBody('See [the hosts](references/hosts.md).', files),
  passing: withBody('See [the hosts](references/Hosts.md).', files),
  messages: caseMessages,
  *checkFile({ links, document }) {
    for (const link of links) {
      const real = link.target.kind === 'missing' && link.target.caseMatch;
      if (real && isMarkdownLink(link)) yield caseFault(link, real, document);
    }
  },
});
