import type { Target } from '../model/targets.ts';

export { TARGETS, type Target } from '../model/targets.ts';

/** How a message opens when it speaks of a target. */
export const CONSUMERS: Record<Target, string> = {
  'claude-code': 'Claude Code',
  'claude-ai': 'claude.ai',
  codex: 'Codex',
  copilot: 'Copilot',
  agentskills: 'The reference validator',
};
