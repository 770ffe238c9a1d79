import { approvalsOf, misnamedApprovals } from '../../capabilities/approvals/format.ts';
import { APPROVALS_FILE } from '../../model/capability.ts';
import { APPROVED, withApprovals } from '../approvals-example.ts';
import { jsonFaults } from '../json-faults.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

export const approvalsInvalid = defineRule({
  id: 'approvals-invalid',
  summary: `${APPROVALS_FILE} cannot be read, or is saved under another name.`,
  reason: 'No capability can be checked against it, so the gate would let everything through.',
  remedy: 'Correct the file, or restore it from git.',
  severity: 'error',
  vendoringFault: true,
  failing: withApprovals({ version: 1, skills: { deploy: { 'contact-host': ['api.github.com'] } } }),
  passing: APPROVED,
  messages: {
    misnamed: ({ file }: { file: string; isChange: boolean }) => ({
      message: `${quoted(file)} is not read, because of its name or folder, so no capability is checked.`,
      hint: `Rename it to ${APPROVALS_FILE}, at the top of the library.`,
    }),
    invalid: ({ fault, hint }: { fault: string; hint: string; isChange: boolean }) => ({
      message: fault,
      hint,
    }),
  },
  *checkLibrary({ library, skills, change }) {
    // No change passes a broken gate, so `isChange` sets the fault apart from the same one at the old commit. Nor does a
    // check of a few skills, which keeps only the findings that belong to them.
    const [isChange, skill] = [change !== undefined, skills === library.skills ? undefined : skills[0]];
    const file = misnamedApprovals(library);
    if (file) yield { messageId: 'misnamed', values: { file, isChange }, file, skill };
    const error = approvalsOf(library);
    if (!(error instanceof Error)) return;
    for (const { fault, position } of jsonFaults(error.message))
      yield {
        messageId: 'invalid',
        values: { fault, hint: error.hint, isChange },
        file: APPROVALS_FILE,
        position,
        skill,
      };
  },
});
