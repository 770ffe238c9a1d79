// Parts that plugins are generated from. None says whether it is sound: Claude Code is the judge of that.
import { skill, skillText } from './skills.ts';

const run = { type: 'command', command: 'true' };
const on = (event, hook = run, group = {}) => ({ [event]: [{ ...group, hooks: [hook] }] });
const inHooksFile = (content) => ({ files: { 'hooks/hooks.json': content } });
const hook = (...args) => inHooksFile({ hooks: on(...args) });
const server = (docs) => ({ files: { '.mcp.json': { mcpServers: { docs } } } });
const prompt = (yaml) => `---\n${yaml}\n---\nDo it.\n`;
const agent = (yaml) => ({ files: { 'agents/judge.md': prompt(yaml) } });
const command = (yaml) => ({ files: { 'commands/ship.md': prompt(yaml) } });
const address = 'https://example.com/mcp';
const language = { command: 'gopls', extensionToLanguage: { '.go': 'go' } };
const monitor = { name: 'log', command: 'true', description: 'Watches.' };
const plain = prompt('description: Helps.');
const more = { 'more/critic.md': plain };

/** `manifest: null` leaves plugin.json out. */
export const PARTS = {
  nothing: {},
  'no manifest': { manifest: null },
  hook: hook('PreToolUse', run, { matcher: 'Bash' }),
  'prompt hook': hook('Stop', { type: 'prompt', prompt: 'Done?', timeout: 5, other: 1 }),
  'hook of a mistyped event': hook('preToolUse'),
  'hook with no type': hook('Stop', { command: 'true' }),
  'guard with no command': hook('PreToolUse', { type: 'command' }),
  'hook with a quoted timeout': hook('Stop', { ...run, timeout: '5' }),
  'hook with a list for a matcher': hook('Stop', run, { matcher: ['a'] }),
  'hook with no address': hook('Stop', { type: 'http', url: 'here' }),
  'hook outside a group': inHooksFile({ hooks: { Stop: [run] } }),
  'events at the top': inHooksFile(on('Stop')),
  'hooks that are no JSON': inHooksFile('{'),
  'hooks with a byte order mark': inHooksFile(`\ufeff${JSON.stringify({ hooks: on('Stop') })}`),
  'hooks in the manifest': { manifest: { hooks: on('SessionEnd') } },
  'wrapped hooks in the manifest': { manifest: { hooks: { hooks: on('Stop') } } },
  'the usual hooks named again': { ...hook('Stop'), manifest: { hooks: './hooks/hooks.json' } },
  'hooks in a text file': { manifest: { hooks: './h.txt' }, files: { 'h.txt': { hooks: on('Stop') } } },
  'hooks in the entry': { entry: { hooks: on('Setup') } },
  'hooks in the entry and the manifest': {
    entry: { hooks: on('Setup') },
    manifest: { hooks: on('SessionEnd') },
  },
  'hooks in the entry alone': { ...hook('Stop'), entry: { hooks: on('Setup') }, manifest: null },
  'a path for hooks in the entry': {
    entry: { hooks: './h.json' },
    files: { 'h.json': { hooks: on('Stop') } },
  },
  server: server({ command: 'docs', args: ['--stdio'], env: { A: '${A}' } }),
  'remote server': server({ type: 'streamable-http', url: address }),
  'server with no type': server({ url: address }),
  'server with a number in env': server({ command: 'docs', env: { PORT: 1 } }),
  'servers with no wrapper': { files: { '.mcp.json': { docs: { command: 'docs' } } } },
  'servers as VS Code has them': { files: { '.mcp.json': { servers: { docs: { command: 'docs' } } } } },
  'servers in a missing file': { manifest: { mcpServers: './gone.json' } },
  'servers in the entry alone': { entry: { mcpServers: { docs: { command: 'docs' } } }, manifest: null },
  'language server': { manifest: { lspServers: { go: language } } },
  'language server with arguments': {
    manifest: { lspServers: { go: { ...language, command: 'gopls serve' } } },
  },
  monitor: { files: { 'monitors/monitors.json': [monitor] } },
  'monitor with no command': { files: { 'monitors/monitors.json': [{ name: 'log' }] } },
  'monitors in a missing file': { manifest: { experimental: { monitors: './gone.json' } } },
  agent: agent('name: judge\ndescription: Judges.'),
  'agent with a colon': agent('description: Use when: it ships'),
  'agent with a description that runs on': agent(
    'description: Examples:\n\n<example>\nuser: "go"\n</example>',
  ),
  'agent with a list for a description': agent('description: [a]'),
  'command with two hints': command('description: Ships.\nargument-hint: [a] [b]'),
  'command with stray quotes': command('description: "Ships "it" now"'),
  'a folder of agents': { manifest: { agents: './more' }, files: more },
  'a folder of agents in a bare manifest': {
    manifest: null,
    files: { ...more, 'plugin.json': { name: 'kit', agents: './more/' } },
  },
  'a missing agent in a bare manifest': {
    manifest: null,
    files: { 'plugin.json': { name: 'kit', agents: ['./gone.md'] } },
  },
  'agents in the manifest': {
    manifest: { agents: ['./more/critic.md'] },
    files: { ...more, 'agents/judge.md': plain },
  },
  'agents in the entry': {
    entry: { agents: './more/critic.md' },
    files: { ...more, 'agents/judge.md': plain },
  },
  'commands in the entry': { entry: { commands: './more' }, files: { ...more, 'commands/ship.md': plain } },
  'a command with a missing source': { manifest: { commands: { ship: { source: './gone.md' } } } },
  'a command with no text': { manifest: { commands: { ship: { description: 'Ships.' } } } },
  'more skills': {
    manifest: { skills: './more/skills' },
    files: { 'more/skills/other/SKILL.md': skillText('other') },
  },
  'a file for skills': { manifest: { skills: './skills/deploy/SKILL.md' } },
  'skills with no dot': { manifest: { skills: 'skills' } },
  'skills with a backslash': { manifest: { skills: './skills\\deploy' } },
  'missing workflows': { manifest: { workflows: './gone' } },
  'missing themes': { manifest: { experimental: { themes: './gone' } } },
  'not strict, with skills in the manifest': { entry: { strict: false }, manifest: { skills: './skills/' } },
  'not strict, with skills in the entry': { entry: { strict: false, skills: './skills/' } },
  'not strict, with no manifest': { entry: { strict: false, skills: './skills/' }, manifest: null },
  'a plain author in the manifest': { manifest: { author: 'Acme', homepage: 'here' } },
  'a plain author in the entry': { entry: { author: 'Acme' } },
  'a number for a version': { manifest: { version: 1 } },
  'a space in the name': { manifest: { name: 'my kit' } },
  'an option with no title': { manifest: { userConfig: { key: { type: 'string', description: 'A key.' } } } },
  'a dependency': { manifest: { dependencies: ['p0'] } },
  'a missing dependency': { entry: { dependencies: ['gone'] } },
  'a dependency with no version': { manifest: { dependencies: [{ name: 'p0', version: '^2.0.0' }] } },
};

/** A marketplace whose plugin `p<n>` is made of the nth list of parts, and has its entry on line n + 2. */
export function marketplaceOf(partLists, top = {}) {
  const files = {};
  const entries = partLists.map((names, index) => {
    const [name, parts] = [`p${index}`, names.map((part) => PARTS[part])];
    const merged = (key) => Object.assign({}, ...parts.map((part) => part[key]));
    const own = { ...skill('deploy'), ...merged('files') };
    if (parts.every(({ manifest }) => manifest !== null))
      own['.claude-plugin/plugin.json'] = { name, ...merged('manifest') };
    for (const [path, content] of Object.entries(own))
      files[`plugins/${name}/${path}`] = typeof content === 'string' ? content : JSON.stringify(content);
    return JSON.stringify({ name, source: `./plugins/${name}`, ...merged('entry') });
  });
  const head = JSON.stringify({ name: 'acme', owner: { name: 'Acme' }, ...top }).slice(0, -1);
  return { ...files, '.claude-plugin/marketplace.json': `${head},"plugins":[\n${entries.join(',\n')}\n]}` };
}
