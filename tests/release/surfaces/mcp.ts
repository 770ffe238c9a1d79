import { Client } from '@modelcontextprotocol/client';
import { SkillsClient } from '@modelcontextprotocol/client/ext/skills';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { commandPath } from '../../support/command.ts';
import { manySkills } from '../sample-library.ts';
import { shapeOf } from '../shape.ts';
import { storedLibrary } from '../stored.ts';

/** Each tool is also called with no more than it requires. */
const CALLS = [
  ['skill_list', {}],
  ['skill_list', { tag: 'ops', offset: 0 }],
  ['skill_search', { query: 'release' }],
  ['skill_search', { query: 'release', limit: 3 }],
  ['skill_search', { query: 'balancer', name: 'deploy' }],
  ['skill_read', { name: 'deploy' }],
  ['skill_read', { name: 'deploy', path: 'references/hosts.md', offset: 2 }],
  ['skill_read', { name: 'missing' }],
];

async function observe(client) {
  const facts = [];
  for (const { name, inputSchema } of (await client.listTools()).tools) {
    for (const [key, { type }] of Object.entries(inputSchema.properties))
      facts.push(`${name} takes ${key}: ${type}`);
  }
  for (const [name, input] of CALLS) {
    const result = await client.callTool({ name, arguments: input });
    const call = `${name}(${Object.values(input)})`;
    facts.push(`${call} ${result.isError ? 'fails' : 'answers'}`, ...shapeOf(call, result));
  }
  const resources = await client.listResources();
  const uri = 'skill://deploy/SKILL.md';
  return [
    ...facts,
    ...resources.resources
      .filter(({ name }) => !name.startsWith('zone-'))
      .map((resource) => `resource ${resource.uri}`),
    ...shapeOf('resources/list', resources),
    ...shapeOf('resources/read', await client.readResource({ uri })),
    ...shapeOf('skills/list', await new SkillsClient(client).list()),
    ...shapeOf('skills/get', await new SkillsClient(client).get(uri)),
  ];
}

export async function mcp() {
  const client = new Client({ name: 'test', version: '1.0.0' });
  const args = [commandPath, 'mcp', '--library', storedLibrary(manySkills)];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: process.env, stderr: 'ignore' }),
  );
  try {
    return await observe(client);
  } finally {
    await client.close();
  }
}
