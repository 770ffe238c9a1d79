export const TARGETS = ['claude-code', 'claude-ai', 'codex', 'copilot', 'agentskills'] as const;
export type Target = (typeof TARGETS)[number];

/** How a message opens when it speaks of a target. */
export const CONSUMERS: Record<Target, string> = {
  'claude-code': 'Claude Code',
  'claude-ai': 'claude.ai',
  codex: 'Codex',
  copilot: 'Copilot',
  agentskills: 'The reference validator',
};
