import type { AgentRow } from './agent-row.ts';

/**
 * All that skillsite knows of each agent, and of the two other tools that judge a skill. One row adds an agent.
 * Where two agents' manifests describe one plugin, that of the earlier row is shown.
 */
export const AGENT_TABLE = {
  'claude-code': {
    label: 'Claude Code',
    alias: 'claude',
    target: 'claude-code',
    folders: {
      project: ['.claude/skills'],
      user: ['${CLAUDE_CONFIG_DIR:-~/.claude}/skills'],
      readsParents: true,
      precedence: ['user', 'project'],
    },
    keys: {
      when_to_use: 'text',
      'argument-hint': 'text',
      model: 'text',
      agent: 'text',
      'disable-model-invocation': 'boolean',
      'user-invocable': 'boolean',
      background: 'boolean',
      'disallowed-tools': 'list',
      arguments: 'list',
      paths: 'list',
      effort: ['low', 'medium', 'high', 'xhigh', 'max'],
      context: ['fork'],
      shell: ['bash', 'powershell'],
      hooks: 'map',
    },
    variables: {
      skillFolder: ['CLAUDE_SKILL_DIR'],
      pluginFolder: ['CLAUDE_PLUGIN_ROOT'],
      inAnySkill: ['ARGUMENTS', 'CLAUDE_PROJECT_DIR', 'CLAUDE_SESSION_ID', 'CLAUDE_EFFORT'],
      onlyInPlugins: ['CLAUDE_PLUGIN_DATA'],
    },
    budgets: [
      { limit: 2000, unit: 'tokens', when: '1% of a 200,000-token context' },
      { limit: 10_000, unit: 'tokens', when: '1% of a million-token context' },
    ],
    longestEntry: 1536,
    plugins: {
      format: 'claude',
      marketplace: '.claude-plugin/marketplace.json',
      manifests: ['.claude-plugin/plugin.json'],
      parts: { monitors: ['monitors/monitors.json'] },
      client: { where: 'In Claude Code', command: '/plugin', verb: 'install' },
    },
  },
  'claude-ai': { label: 'claude.ai', target: 'claude-ai', rejects: ['other-keys', 'non-ascii-names'] },
  'github-copilot': {
    label: 'Copilot',
    alias: 'copilot',
    target: 'copilot',
    folders: {
      project: ['.github/skills', '.agents/skills', '.claude/skills'],
      user: ['${COPILOT_HOME:-~/.copilot}/skills', '~/.agents/skills', '~/.claude/skills'],
      readsParents: true,
      precedence: ['project', 'user'],
    },
    keys: {
      'argument-hint': 'text',
      context: ['fork'],
      'user-invocable': 'boolean',
      'disable-model-invocation': 'boolean',
    },
    variables: { pluginFolder: ['COPILOT_PLUGIN_ROOT', 'PLUGIN_ROOT'] },
    rejects: ['non-ascii-names'],
    plugins: {
      format: 'copilot',
      marketplace: '.github/plugin/marketplace.json',
      manifests: ['.github/plugin/plugin.json', '.plugin/plugin.json', 'plugin.json'],
      namespace: 'com.github.copilot',
      parts: {
        hooks: ['hooks.json', 'com.github.copilot/hooks/hooks.json'],
        mcpServers: ['mcp.json', '.github/mcp.json'],
        lspServers: ['lsp.json', '.github/lsp.json'],
      },
      client: { where: 'With Copilot CLI', command: 'copilot plugin', verb: 'install' },
    },
  },
  codex: {
    label: 'Codex',
    target: 'codex',
    folders: {
      project: ['.agents/skills', '.codex/skills'],
      user: ['~/.agents/skills', '${CODEX_HOME:-~/.codex}/skills'],
      readsParents: true,
      readsDeeper: true,
    },
    variables: { pluginFolder: ['PLUGIN_ROOT'] },
    budgets: [
      { limit: 4000, unit: 'tokens', when: '2% of a 200,000-token context' },
      { limit: 8000, unit: 'characters', when: 'when the context is unknown' },
    ],
    plugins: {
      format: 'codex',
      marketplace: '.agents/plugins/marketplace.json',
      manifests: ['.codex-plugin/plugin.json'],
      namespace: 'com.openai',
      parts: { hooks: ['hooks.json'] },
      client: { where: 'With Codex', command: 'codex plugin', verb: 'add' },
    },
  },
  cursor: {
    label: 'Cursor',
    folders: {
      project: ['.cursor/skills', '.agents/skills', '.claude/skills', '.codex/skills'],
      user: ['~/.cursor/skills', '~/.agents/skills', '~/.claude/skills', '~/.codex/skills'],
      readsDeeper: true,
      installsInOwn: true,
    },
    keys: { paths: 'list', 'disable-model-invocation': 'boolean', icon: 'text', color: 'text' },
    variables: { pluginFolder: ['CURSOR_PLUGIN_ROOT'] },
    plugins: {
      format: 'cursor',
      marketplace: '.cursor-plugin/marketplace.json',
      manifests: ['.cursor-plugin/plugin.json'],
      parts: { mcpServers: ['mcp.json'] },
    },
  },
  'gemini-cli': {
    label: 'Gemini CLI',
    alias: 'gemini',
    folders: {
      project: ['.agents/skills', '.gemini/skills'],
      user: ['${GEMINI_CLI_HOME:-~}/.agents/skills', '${GEMINI_CLI_HOME:-~}/.gemini/skills'],
      precedence: ['project', 'user'],
    },
  },
  opencode: {
    label: 'OpenCode',
    folders: {
      project: ['.opencode/skills', '.agents/skills', '.claude/skills'],
      user: ['${XDG_CONFIG_HOME:-~/.config}/opencode/skills', '~/.agents/skills', '~/.claude/skills'],
      readsParents: true,
      readsDeeper: true,
    },
  },
  amp: {
    label: 'Amp',
    folders: {
      project: ['.agents/skills', '.claude/skills'],
      user: ['~/.config/agents/skills', '~/.agents/skills', '~/.config/amp/skills', '~/.claude/skills'],
      installsInOwn: true,
    },
  },
  antigravity: {
    label: 'Antigravity',
    folders: {
      project: ['.agents/skills', '.agent/skills'],
      user: ['~/.gemini/config/skills', '~/.gemini/antigravity/skills', '~/.gemini/antigravity-cli/skills'],
    },
  },
  cline: {
    label: 'Cline',
    folders: {
      project: ['.cline/skills', '.clinerules/skills', '.claude/skills', '.agents/skills'],
      user: ['~/.cline/skills', '~/.agents/skills'],
      precedence: ['user', 'project'],
      installsInOwn: true,
    },
  },
  goose: {
    label: 'goose',
    folders: {
      project: ['.agents/skills', '.goose/skills', '.claude/skills'],
      user: ['~/.agents/skills', '~/.config/goose/skills', '~/.claude/skills', '~/.config/agents/skills'],
      readsDeeper: true,
      precedence: ['project', 'user'],
    },
  },
  junie: {
    label: 'Junie',
    folders: {
      project: ['.junie/skills', '.agents/skills'],
      user: ['~/.junie/skills', '~/.agents/skills'],
      precedence: ['project', 'user'],
      installsInOwn: true,
    },
  },
  kilo: {
    label: 'Kilo Code',
    folders: {
      project: ['.kilo/skills', '.agents/skills'],
      user: ['~/.kilo/skills', '~/.agents/skills'],
      precedence: ['project', 'user'],
    },
  },
  kiro: {
    label: 'Kiro',
    alias: 'kiro-cli',
    folders: { project: ['.kiro/skills'], user: ['~/.kiro/skills'], precedence: ['project', 'user'] },
  },
  pi: {
    label: 'pi',
    folders: {
      project: ['.pi/skills', '.agents/skills'],
      user: ['~/.pi/agent/skills', '~/.agents/skills'],
      readsParents: true,
      readsDeeper: true,
    },
  },
  'qwen-code': {
    label: 'Qwen Code',
    alias: 'qwen',
    folders: {
      project: ['.qwen/skills', '.agents/skills'],
      user: ['~/.qwen/skills', '~/.agents/skills'],
      installsInOwn: true,
    },
  },
  roo: {
    label: 'Roo Code',
    folders: {
      project: ['.roo/skills', '.agents/skills'],
      user: ['~/.roo/skills', '~/.agents/skills'],
      precedence: ['project', 'user'],
      installsInOwn: true,
    },
  },
  windsurf: {
    label: 'Windsurf',
    folders: {
      project: ['.windsurf/skills', '.devin/skills', '.agents/skills'],
      user: ['~/.codeium/windsurf/skills', '~/.config/devin/skills', '~/.agents/skills'],
      installsInOwn: true,
    },
  },
  zed: {
    label: 'Zed',
    folders: { project: ['.agents/skills'], user: ['~/.agents/skills'], precedence: ['project', 'user'] },
  },
  agents: { label: 'Other agents', folders: { project: ['.agents/skills'], user: ['~/.agents/skills'] } },
  agentskills: { label: 'The reference validator', target: 'agentskills', rejects: ['other-keys'] },
} as const satisfies Record<string, AgentRow>;
