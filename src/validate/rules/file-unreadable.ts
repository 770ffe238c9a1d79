import { withFiles } from '../example.ts';
import type { Rule } from '../rule.ts';

export const fileUnreadable: Rule = {
  id: 'file-unreadable',
  summary: 'A file or folder cannot be read.',
  reason: 'What cannot be read is neither checked nor published.',
  remedy: 'Check its permissions and name, or remove it.',
  severity: 'error',
  failing: withFiles({ 'skills/deploy/notes.md': { special: 'a named pipe' } }),
  passing: withFiles({ 'skills/deploy/notes.md': 'Notes.\n' }),
};
