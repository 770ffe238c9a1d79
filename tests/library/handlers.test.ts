import { expect, test } from 'vitest';
import { describeHandler, frontmatterHooks } from '../../src/library/plugins/handlers.ts';
import { skill } from '../support/skills.ts';
import { load } from './load.ts';

async function pluginWith(manifest, files = {}) {
  const all = { '.claude-plugin/plugin.json': { name: 'kit', ...manifest }, ...files };
  const texts = Object.entries(all).map(([path, value]) => [path, JSON.stringify(value, null, 2)]);
  return (await load({ ...skill('a'), ...Object.fromEntries(texts) })).plugins[0];
}

const MONITOR = [{ name: 'log', command: 'tail -F a.log' }];

test.for([
  [{ experimental: { monitors: MONITOR } }, {}, ['log: tail -F a.log']],
  [{ experimental: { monitors: './watch.json' } }, { 'watch.json': MONITOR }, ['log: tail -F a.log']],
  [{ mcpServers: 'https://example.com/a.mcpb' }, {}, ['mcp: https://example.com/a.mcpb']],
  [
    { mcpServers: { db: { command: ['npx', 'db'] }, odd: {} } },
    {},
    ['db: npx db', 'odd: no command or address'],
  ],
  [{ hooks: './on.conf' }, { 'on.conf': { hooks: { Stop: [{ bash: 'date' }] } } }, ['Stop: date']],
  [
    { hooks: { Stop: [{ matcher: 'a', hooks: [{ type: 'new', b: 1 }] }] } },
    {},
    ['Stop a: {"type":"new","b":1}'],
  ],
])('no hook or server is dropped: %j', async ([manifest, files, expected]) => {
  const { hooks, servers } = await pluginWith(manifest, files);
  expect([...hooks, ...servers].map(describeHandler)).toEqual(expected);
});

test('a server that is declared for two agents is one server, with both definitions', async () => {
  const at = (root) => ({ mcpServers: { db: { command: `\${${root}}/db` } } });
  const { servers } = await pluginWith(
    {},
    {
      '.cursor-plugin/plugin.json': { name: 'kit' },
      '.mcp.json': at('CLAUDE_PLUGIN_ROOT'),
      'mcp.json': at('CURSOR_PLUGIN_ROOT'),
    },
  );
  expect(servers.map(({ definitions }) => definitions.map(({ format }) => format))).toEqual([
    ['claude', 'cursor'],
  ]);
});

test('only the keys whose effect is not known are hashed', async () => {
  const { unknownKeys } = await pluginWith({
    version: '1.0.0',
    skills: './skills',
    commands: { go: { content: 'Go.' } },
    experimental: { monitors: [], daemons: [] },
    extensions: { 'com.example.a': { skills: ['./skills/a'] }, 'com.example.b': { run: 'date' } },
  });
  expect(unknownKeys.map(({ key }) => key)).toEqual([
    'commands',
    'experimental.daemons',
    'extensions.com.example.b',
  ]);
});

test("a skill's own hooks are read in the same way", async () => {
  const frontmatter = 'hooks:\n  Stop:\n    - matcher: Bash\n      hooks:\n        - command: ./after.sh';
  const { entry } = (await load(skill('a', { frontmatter }))).skills[0];
  expect(frontmatterHooks(entry.document, entry.location)).toMatchObject([
    { event: 'Stop', line: 8, definitions: [{ value: { matcher: 'Bash', command: './after.sh' } }] },
  ]);
});
