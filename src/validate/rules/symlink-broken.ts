import { withFiles } from '../example.ts';
import { defineRule, LINK_SEVERITY } from '../rule.ts';

const link = { 'skills/deploy/hosts.txt': { linkTo: '../../hosts.txt' } };

export const symlinkBroken = defineRule({
  id: 'symlink-broken',
  summary: 'A symbolic link leads to nothing that the library holds.',
  reason: 'The file is missing from every copy of the skill that is installed.',
  remedy: 'Point it at a file that git does not ignore, or remove it.',
  severity: LINK_SEVERITY,
  failing: withFiles(link),
  passing: withFiles({ ...link, 'hosts.txt': 'staging\n' }),
  messages: {
    broken: 'This symbolic link leads to nothing that the library holds.',
  },
  checkFact: (fact) => fact.kind === 'skipped' && fact.reason === 'link-broken' && { messageId: 'broken' },
});
