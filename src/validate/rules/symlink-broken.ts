import { withFiles } from '../example.ts';
import { LINK_SEVERITY, type Rule } from '../rule.ts';

const link = { 'skills/deploy/hosts.txt': { linkTo: '../../hosts.txt' } };

export const symlinkBroken: Rule = {
  id: 'symlink-broken',
  summary: 'A symbolic link leads to nothing that the library holds.',
  reason: 'The file is missing from every copy of the skill that is installed.',
  remedy: 'Point it at a file that git does not ignore, or remove it.',
  severity: LINK_SEVERITY,
  failing: withFiles(link),
  passing: withFiles({ ...link, 'hosts.txt': 'staging\n' }),
};
