import { posix } from 'node:path';
import { skillFile, withFields } from '../example.ts';
import { defineRule } from '../rule.ts';

export const skillFileWrongCase = defineRule({
  id: 'skill-file-wrong-case',
  summary: 'The skill\'s file is not named exactly "SKILL.md".',
  reason: 'Agents match that name exactly, so on Linux they do not find the skill.',
  remedy: 'Rename it with "git mv", which also works where the disk ignores letter case.',
  severity: 'warning',
  errorFor: ['claude-code', 'claude-ai', 'codex', 'copilot'],
  failing: { files: { 'skills/deploy/skill.md': skillFile() } },
  passing: withFields({}),
  messages: {
    named: ({ name }: { name: string }) => `The file is named "${name}", but agents want "SKILL.md".`,
  },
  *checkSkill({ entry, oneFile }) {
    const name = posix.basename(entry.location);
    if (!oneFile && name !== 'SKILL.md') yield { messageId: 'named', values: { name } };
  },
});
