import { withFiles } from '../example.ts';
import { defineRule } from '../rule.ts';

export const fileUnreadable = defineRule({
  id: 'file-unreadable',
  summary: 'A file or folder cannot be read.',
  reason: 'What cannot be read is neither checked nor published.',
  remedy: 'Check its permissions and name, or remove it.',
  severity: 'error',
  failing: withFiles({ 'skills/deploy/notes.md': { special: 'a named pipe' } }),
  passing: withFiles({ 'skills/deploy/notes.md': 'Notes.\n' }),
  messages: {
    submodule: {
      message: 'This is a submodule, and its files are not here.',
      hint: 'In a checkout, run "git submodule update --init". A commit never holds them, so vendor them instead.',
    },
    unreadable: 'This cannot be read as a file or a folder.',
    failed: ({ code }: { code: string }) => ({
      message: `The file cannot be read (${code}).`,
      hint: 'Check its permissions.',
    }),
  },
  checkFact(fact) {
    if (fact.kind === 'read-failed') return { messageId: 'failed', values: { code: fact.code } };
    if (fact.kind !== 'skipped') return undefined;
    return (fact.reason === 'submodule' || fact.reason === 'unreadable') && { messageId: fact.reason };
  },
});
