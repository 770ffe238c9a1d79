export const TARGETS = ['claude-code', 'claude-ai', 'codex', 'copilot', 'agentskills'] as const;
export type Target = (typeof TARGETS)[number];
