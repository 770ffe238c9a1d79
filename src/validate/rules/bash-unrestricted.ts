import { approvesAnyCommand } from '../../capabilities/sensitive.ts';
import { withFields } from '../example.ts';
import { fieldOf } from '../fields.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

export const bashUnrestricted = defineRule({
  id: 'bash-unrestricted',
  summary: '"allowed-tools" approves every shell command.',
  reason: 'The key restricts nothing: it lets the agent run what it lists without asking.',
  remedy: 'List the commands that the skill needs, such as Bash(git status) or Bash(npm run *).',
  severity: 'warning',
  failing: withFields({ 'allowed-tools': 'Read Bash' }),
  passing: withFields({ 'allowed-tools': 'Read Bash(git add *)' }),
  messages: {
    any: ({ tool }: { tool: string }) => `${quoted(tool)} lets the agent run any command without asking.`,
  },
  *checkSkill(skill) {
    const tool = skill.allowedTools.find(approvesAnyCommand);
    if (tool === undefined) return;
    yield { messageId: 'any', values: { tool }, span: fieldOf(skill, 'allowed-tools')?.span };
  },
});
