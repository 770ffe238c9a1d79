import { RETIRED_FILE } from '../../model/retired.ts';
import { withFiles } from '../example.ts';
import { jsonFaults } from '../json-faults.ts';
import { defineRule } from '../rule.ts';

const withRow = (row: object) => withFiles({ [RETIRED_FILE]: `${JSON.stringify({ retired: [row] })}\n` });

export const retiredFileInvalid = defineRule({
  id: 'retired-file-invalid',
  summary: `${RETIRED_FILE} cannot be read.`,
  reason: 'None of the old names in it leads to its successor.',
  remedy: 'Correct the file. If it belongs to another tool, turn this rule off.',
  severity: 'warning',
  failing: withRow({ skill: 'ship' }),
  passing: withRow({ name: 'ship', replacedBy: 'deploy' }),
  messages: { invalid: ({ fault }: { fault: string }) => fault },
  *checkLibrary({ library: { retiredFileFault } }) {
    for (const { fault, position } of retiredFileFault ? jsonFaults(retiredFileFault) : [])
      yield { messageId: 'invalid', values: { fault }, file: RETIRED_FILE, position };
  },
});
