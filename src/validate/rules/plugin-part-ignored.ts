import { withPlugin } from '../plugin-example.ts';
import { defineRule } from '../rule.ts';

type Values = { path: string };

const agent = '---\ndescription: Reviews a release.\n---\n';
const agents = { 'plugins/ops/agents/judge.md': agent, 'plugins/ops/more/critic.md': agent };

export const pluginPartIgnored = defineRule({
  id: 'plugin-part-ignored',
  summary: 'A plugin has an agent, command or server in a place where Claude Code does not look.',
  reason: 'The plugin loads without it, and nothing says so.',
  remedy: 'List it in plugin.json, or move it to where Claude Code looks.',
  severity: 'warning',
  failing: withPlugin({ agents: ['./more/critic.md'] }, agents),
  passing: withPlugin({ agents: ['./more/critic.md', './agents/judge.md'] }, agents),
  messages: {
    'hidden-folder': ({ path }: Values) => ({
      message: `This list takes the place of the usual folder, so Claude Code does not load ${path}.`,
      hint: 'Add that file to the list, or remove the list.',
    }),
    'entry-servers': ({ path }: Values) => ({
      message: `Claude Code loads no "mcpServers" from an entry whose plugin has ${path}.`,
      hint: 'Move them into that file, or into .mcp.json.',
    }),
    'other-servers': ({ path }: Values) => ({
      message: `Claude Code does not read the servers in ${path}.`,
      hint: 'Give them in .mcp.json as well, with ${CLAUDE_PLUGIN_ROOT} for the folder of the plugin.',
    }),
  },
  checkFact: (fact) =>
    fact.kind === 'plugin-unread' && {
      messageId: fact.reason,
      values: { path: fact.path },
      concerns: [fact.path],
    },
});
