import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { claudeCode } from '../support/claude-code.ts';
import { commitAll } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { marketplaceOf } from '../support/plugin-parts.ts';
import { buildSite } from '../support/site.ts';
import { skillText } from '../support/skills.ts';

const PLUGINS = [
  ['hook', 'server', 'agent', 'command with two hints', 'more skills', 'language server'],
  ['hooks in the entry and the manifest', 'hook', 'agents in the manifest'],
  ['hooks in the entry alone', 'servers in the entry alone'],
  ['agents in the entry', 'commands in the entry', 'a dependency'],
  ['not strict, with no manifest', 'servers with no wrapper'],
];
const json = JSON.stringify;

/** The client fetches archives only from a public address, so each is unpacked beside the published list. */
async function publish(files) {
  const library = makeFolder(files);
  commitAll(library);
  const { out } = await buildSite(library, ['--site', 'https://example.com', '--preset', 'spec']);
  const listing = JSON.parse(readFileSync(join(out, 'marketplace.json'), 'utf8'));
  const zips = listing.plugins.map(({ source }) => readFileSync(join(out, new URL(source.url).pathname)));
  const unpacked = listing.plugins.flatMap(({ name }, index) =>
    Object.entries(unzipSync(zips[index])).map(([path, bytes]) => [`${name}/${path}`, Buffer.from(bytes)]),
  );
  const plugins = listing.plugins.map((entry) => ({ ...entry, source: `./${entry.name}` }));
  const folder = makeFolder({
    ...Object.fromEntries(unpacked),
    '.claude-plugin/marketplace.json': json({ ...listing, plugins }),
  });
  return { library, folder, listing, zips };
}

async function loaded(folder) {
  const client = claudeCode();
  const plugins = {};
  for (const [name, errors] of Object.entries(await client.install(folder)))
    plugins[name] = { errors, ...(await client.parts(name)) };
  return plugins;
}

test('each archive loads with the same parts as its source', async () => {
  const { library, folder } = await publish(marketplaceOf(PLUGINS));
  const [source, published] = await Promise.all([loaded(library), loaded(folder)]);
  expect(published).toEqual(source);
  expect(Object.values(source).flatMap(({ errors }) => errors)).toEqual([]);
  expect(source.p3).toMatchObject({ Agents: ['critic', 'judge'], Skills: ['critic', 'deploy', 'ship'] });
});

test('defaults, dependencies and renames follow a plugin that is renamed, and other agents’ servers load', async () => {
  const plugins = [
    { name: 'claude-base', source: './base', defaultEnabled: false },
    {
      name: 'ops',
      source: './ops',
      dependencies: [{ name: 'claude-base', marketplace: 'acme', version: '^1.0.0' }],
    },
  ];
  const top = {
    renames: { old: 'claude-base', gone: null, lost: 'nowhere' },
    forceRemoveDeletedPlugins: true,
    allowCrossMarketplaceDependenciesOn: ['other'],
  };
  const { folder, listing, zips } = await publish({
    '.claude-plugin/marketplace.json': json({ name: 'acme', owner: { name: 'Acme' }, ...top, plugins }),
    'base/.claude-plugin/plugin.json': json({ name: 'claude-base', version: '1.2.0' }),
    'base/skills/one/SKILL.md': skillText('one'),
    'base/skills/one/blank.txt': ' '.repeat(500_000),
    'ops/.claude-plugin/plugin.json': json({ name: 'ops', version: '3.0.0' }),
    'ops/skills/two/SKILL.md': skillText('two'),
    'portable/plugin.json': json({
      $schema: 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json',
      name: 'portable',
    }),
    'portable/mcp.json': json({
      mcpServers: { docs: { type: 'stdio', command: './serve', args: ['${PLUGIN_DATA}'] } },
    }),
    'portable/com.github.copilot/agents/judge.md': '---\ndescription: Judges.\n---\n',
    'portable/skills/three/SKILL.md': skillText('three'),
  });
  expect(listing).toMatchObject({ ...top, renames: {} });
  expect(listing.renames).toEqual({ old: 'base', gone: null });
  expect(listing.plugins.map(({ version, defaultEnabled }) => [version, defaultEnabled])).toEqual([
    ['1.2.0', false],
    [undefined, undefined],
    [undefined, undefined],
  ]);
  expect(zips[0].length).toBeGreaterThan(500_000 / 50);
  expect(await loaded(folder)).toMatchObject({
    base: { errors: [] },
    ops: { errors: [], Skills: ['two'] },
    portable: { errors: [], Agents: ['judge'], 'MCP servers': ['docs'] },
  });
  expect(JSON.parse(readFileSync(join(folder, 'portable/.mcp.json'), 'utf8')).mcpServers.docs).toMatchObject({
    command: '${CLAUDE_PLUGIN_ROOT}/serve',
    args: ['${CLAUDE_PLUGIN_DATA}'],
  });
});
