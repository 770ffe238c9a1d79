import { withFiles } from '../example.ts';
import { defineRule, LINK_SEVERITY } from '../rule.ts';

export const symlinkOutside = defineRule({
  id: 'symlink-outside',
  summary: 'A symbolic link leads out of the library.',
  reason: 'Its target could be anything on the machine, so it is never read or published.',
  remedy: 'Copy its target into the library, or remove the link.',
  severity: LINK_SEVERITY,
  failing: withFiles({ 'skills/deploy/shared': { linkTo: '../../..' } }),
  passing: withFiles({ 'skills/deploy/hosts.txt': { linkTo: '../../hosts.txt' }, 'hosts.txt': 'staging\n' }),
  messages: {
    outside: 'This symbolic link leads out of the library, so it is neither read nor published.',
  },
  checkFact: (fact) =>
    fact.kind === 'skipped' && fact.reason === 'link-leads-out' && { messageId: 'outside' },
});
