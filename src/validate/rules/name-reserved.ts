import { skillFile, withFields } from '../example.ts';
import { fieldOf } from '../fields.ts';
import { defineRule } from '../rule.ts';

export const nameReserved = defineRule({
  id: 'name-reserved',
  summary: 'The name is one that the consumer keeps for itself.',
  reason:
    'claude.ai rejects a name that holds "claude" or "anthropic". Claude Code keeps the folder name "synced".',
  remedy: 'Rename the skill and its folder.',
  severity: 'error',
  targets: ['claude-ai', 'claude-code'],
  failing: { files: { 'skills/claude-deploy/SKILL.md': skillFile({ name: 'claude-deploy' }) } },
  passing: withFields({}),
  messages: {
    word: ({ word }: { word: string }) => `claude.ai rejects a name that holds "${word}".`,
    folder: 'Claude Code keeps the folder name "synced" for itself.',
  },
  *checkSkill(skill, { targets }) {
    const span = fieldOf(skill, 'name')?.span;
    const word = /claude|anthropic/.exec(skill.name)?.[0];
    if (targets.includes('claude-ai') && word) yield { messageId: 'word', values: { word }, span };
    if (targets.includes('claude-code') && skill.folderName.toLowerCase() === 'synced') {
      yield { messageId: 'folder', span };
    }
  },
});
