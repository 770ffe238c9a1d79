/** Claude Code keeps these for Anthropic's own marketplaces. */
const OFFICIAL_MARKETPLACES = new Set([
  'agent-skills',
  'anthropic-agent-skills',
  'anthropic-marketplace',
  'anthropic-plugin-directory',
  'anthropic-plugins',
  'claude-code-marketplace',
  'claude-code-plugins',
  'claude-community',
  'claude-for-financial-services',
  'claude-for-legal',
  'claude-plugin-directory',
  'claude-plugins-community',
  'claude-plugins-official',
  'claude-tag-plugins',
  'financial-services-plugins',
  'first-party-plugins',
  'healthcare',
  'knowledge-work-plugins',
  'life-sciences',
]);
const CLAIMS_TO_BE_OFFICIAL = /official[^a-z0-9]*(claude|anthropic)|(claude|anthropic)[^a-z0-9]*official/i;

/** Whether Claude Code can use the name as a part of `plugin@marketplace`. */
export const isInstallableName = (name: string) => /^[a-z0-9][\w.-]*$/i.test(name);

export const isOfficialMarketplaceName = (name: string) => OFFICIAL_MARKETPLACES.has(name.toLowerCase());

export function isReservedMarketplaceName(name: string): boolean {
  return (
    isOfficialMarketplaceName(name) ||
    /^(inline|builtin|skills-dir|synced|claude-plugin-test)$|^claudeai-/i.test(name) ||
    CLAIMS_TO_BE_OFFICIAL.test(name) ||
    /^(claude|anthropic)[^a-z0-9]*(marketplace|plugins)/i.test(name)
  );
}

export function isReservedPluginName(name: string): boolean {
  return /^(claude|anthropics?)(-|$)|^cc-plugin-/i.test(name) || CLAIMS_TO_BE_OFFICIAL.test(name);
}
