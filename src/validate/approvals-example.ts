import { APPROVALS_FILE } from '../model/capability.ts';
import { skillFile, withEntry, type Example } from './example.ts';

/** A skill that calls one host, and an approvals file. */
export function withApprovals(approvals: object): Example {
  return withEntry(skillFile({}, 'Run `curl https://api.github.com/status`.'), {
    [APPROVALS_FILE]: `${JSON.stringify(approvals, null, 2)}\n`,
  });
}

export const APPROVED = withApprovals({
  version: 1,
  skills: { deploy: { 'contacts-host': ['api.github.com'] } },
});
