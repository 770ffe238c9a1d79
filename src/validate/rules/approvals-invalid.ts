import { approvalsOf } from '../../capabilities/approvals/read.ts';
import { APPROVALS_FILE } from '../../model/capability.ts';
import { APPROVED, withApprovals } from '../approvals-example.ts';
import { jsonFaults } from '../json-faults.ts';
import { defineRule } from '../rule.ts';

export const approvalsInvalid = defineRule({
  id: 'approvals-invalid',
  summary: `${APPROVALS_FILE} cannot be read.`,
  reason: 'No capability can be checked against it, so the gate would let everything through.',
  remedy: 'Correct the file, or restore it from git.',
  severity: 'error',
  vendoringFault: true,
  failing: withApprovals({ version: 1, skills: { deploy: { 'contact-host': ['api.github.com'] } } }),
  passing: APPROVED,
  messages: {
    invalid: ({ fault, hint }: { fault: string; hint: string; isChange: boolean }) => ({
      message: fault,
      hint,
    }),
  },
  *checkLibrary({ library, skills, change }) {
    const error = approvalsOf(library);
    if (!(error instanceof Error)) return;
    for (const { fault, position } of jsonFaults(error.message)) {
      yield {
        messageId: 'invalid',
        // `isChange` sets it apart from the same fault at the old commit: no change passes a broken gate.
        values: { fault, hint: error.hint, isChange: change !== undefined },
        file: APPROVALS_FILE,
        position,
        // Nor does a check of a few skills, which keeps only the findings that belong to them.
        skill: skills === library.skills ? undefined : skills[0],
      };
    }
  },
});
