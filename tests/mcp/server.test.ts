import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { SkillsClient } from '@modelcontextprotocol/client/ext/skills';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { commandPath, run, skillsite } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { skill, skillText } from '../support/skills.ts';

const picture = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]);
const longText = `${'A line of text.\n'.repeat(5000)}${'🙂'.repeat(40_000)}`;
const source = {
  ...skill('deploy', {
    description: 'Ships a release to production servers. Use when deploying.',
    frontmatter: 'tags: [ops]',
  }),
  'skills/deploy/references/Q&A #1.md': '\uFEFF# Hosts\r\n\r\nDrain the balancer first.\r\n',
  'skills/deploy/references/long.txt': `x${longText}`,
  'skills/deploy/assets/map.png': picture,
  'skills/deploy/assets/data.bin': picture,
  'skills/deploy/templates/sample/SKILL.md': skillText('sample'),
  'skills/deploy/nested/SKILL.md': skillText('nested', { intro: 'Withheld.' }),
  ...skill('invoices', { description: 'Totals invoices. Use for billing.', intro: 'Withheld.' }),
  ...skill('技能', { description: '处理发票和账单。' }),
  ...skill('manual', { frontmatter: 'disable-model-invocation: true', intro: 'Withheld.' }),
  ...skill('secret', { frontmatter: 'metadata:\n  internal: true', intro: 'Withheld.' }),
  'notes.md': 'Withheld.',
  'skillsite.config.json': JSON.stringify({
    collections: { ops: { include: ['deploy', 'manual', 'secret'] } },
  }),
};

const clients = [];
afterAll(() => Promise.all(clients.map((client) => client.close())));

async function connect(folder, args = [], options = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [commandPath, 'mcp', '--library', folder, ...args],
    stderr: 'pipe',
  });
  let log = '';
  transport.stderr.on('data', (chunk) => (log += chunk));
  const client = new Client({ name: 'test', version: '1.0.0' }, options);
  clients.push(client);
  await client.connect(transport);
  const call = (name, input = {}) => client.callTool({ name, arguments: input });
  return { client, call, skills: new SkillsClient(client), log: () => log };
}

const names = (entries) => entries.map((entry) => entry.name);

describe.each([
  ['2025-11-25', {}],
  ['2026-07-28', { versionNegotiation: { mode: { pin: '2026-07-28' } } }],
])('over protocol %s', (version, options) => {
  let server;
  beforeAll(async () => {
    server = await connect(makeFolder(source), [], options);
    expect(server.client.getNegotiatedProtocolVersion()).toBe(version);
  });

  test('there are three tools, all read-only', async () => {
    const { tools } = await server.client.listTools();
    expect(names(tools)).toEqual(['skill_list', 'skill_read', 'skill_search']);
    expect(tools.map((tool) => tool.annotations.readOnlyHint)).toEqual([true, true, true]);
  });

  test('skill_list leaves out internal and user-only skills', async () => {
    const list = async (input) => names((await server.call('skill_list', input)).structuredContent.skills);
    expect(await list()).toEqual(['deploy', 'invoices', 'nested', '技能']);
    expect(await list({ tag: 'ops' })).toEqual(['deploy']);
  });

  test('skill_search finds a skill, or lines within one', async () => {
    const search = async (input) => (await server.call('skill_search', input)).structuredContent;
    expect((await search({ query: 'ship the release to production' })).results[0].name).toBe('deploy');
    expect((await search({ query: '发票' })).results[0].name).toBe('技能');
    expect(await search({ query: 'BALANCER drain', name: 'deploy' })).toMatchObject({
      total: 1,
      matches: [{ path: 'references/Q&A #1.md', line: 3, text: 'Drain the balancer first.' }],
    });
  });

  test('skill_read gives a skill with its file names, or one file', async () => {
    const read = async (path) => (await server.call('skill_read', { name: 'deploy', path })).content;
    const [body, note] = await read();
    expect(body.text).toBe(source['skills/deploy/SKILL.md']);
    expect(note.text).toContain('references/long.txt');
    expect((await read('./references/Q&A #1.md'))[0].text).toContain('Drain the balancer');
    expect(await read('assets/map.png')).toEqual([
      { type: 'image', mimeType: 'image/png', data: picture.toString('base64') },
    ]);
    const [, link] = await read('assets/data.bin');
    const { contents } = await server.client.readResource({ uri: link.uri });
    expect(contents[0].blob).toBe(picture.toString('base64'));
  });

  test('a long file comes in parts that join up', async () => {
    const parts = [];
    for (let offset = 0; !Number.isNaN(offset);) {
      const { content } = await server.call('skill_read', {
        name: 'deploy',
        path: 'references/long.txt',
        offset,
      });
      parts.push(content[0].text);
      offset = Number(content[1]?.text.match(/offset (\d+)/)[1]);
    }
    expect(parts.length).toBeGreaterThan(2);
    expect(parts.every((part) => part.isWellFormed())).toBe(true);
    expect(parts.join('')).toBe(`x${longText}`);
  });

  test('a mistake is answered with its remedy', async () => {
    const { isError, content } = await server.call('skill_read', { name: 'deplyo' });
    expect(isError).toBe(true);
    expect(content[0].text).toContain('Did you mean "deploy"?');
  });

  test("the skills extension lists skills whose every file passes the client's checks", async () => {
    const { skills } = await server.skills.list();
    expect(skills.map((entry) => entry.frontmatter.name)).toEqual(['deploy', 'invoices', 'nested']);
    const { skill: deploy } = await server.skills.get('skill://deploy/SKILL.md');
    expect(deploy.resources).toHaveLength(7);
    for (const { uri } of deploy.resources) {
      const file = await server.skills.read(deploy, uri);
      const path = decodeURIComponent(uri.replace('skill://', 'skills/'));
      expect(file.verified).toBe(true);
      expect(Buffer.from(file.bytes).equals(Buffer.from(source[path]))).toBe(true);
    }
    const { resources } = await server.skills.readDirectory('skill://deploy');
    expect(names(resources)).toEqual(['SKILL.md', 'assets', 'nested', 'references', 'templates']);
    await expect(server.skills.get('skill://none/SKILL.md')).rejects.toMatchObject({ code: -32602 });
  });

  test('a skill that the extension cannot carry is named, and is still a resource', async () => {
    await server.skills.list();
    await expect.poll(server.log).toContain('skills/技能/SKILL.md is left out of skills/list');
    const { resources } = await server.client.listResources();
    const { contents } = await server.client.readResource({ uri: resources.at(-1).uri });
    expect(contents[0].text).toBe(source['skills/技能/SKILL.md']);
  });
});

test('nothing outside a collection can be reached', async () => {
  const folder = makeFolder(source);
  const { client, call, skills } = await connect(folder, ['--collection', 'ops']);
  const offered = JSON.stringify([
    await call('skill_list'),
    await call('skill_read', { name: 'deploy' }),
    await call('skill_search', { query: 'invoices billing nested manual secret withheld' }),
    await call('skill_search', { query: 'withheld', name: 'deploy' }),
    await call('skill_read', { name: 'invoice' }).then(({ content }) =>
      content[0].text.includes('Did you mean'),
    ),
    await client.listResources(),
    await skills.list(),
    await skills.readDirectory('skill://deploy'),
  ]);
  expect(offered).toContain('deploy');
  expect(offered).not.toMatch(/invoices|nested|manual|secret|withheld|,true,/i);

  for (const name of ['invoices', 'nested', 'manual', 'secret', '../invoices', 'constructor', '']) {
    expect((await call('skill_read', { name })).isError, name).toBe(true);
    expect((await call('skill_search', { name: name || '.', query: 'withheld' })).isError, name).toBe(true);
    await expect(client.readResource({ uri: `skill://${name}/SKILL.md` }), name).rejects.toThrow();
    await expect(skills.get(`skill://${name}/SKILL.md`), name).rejects.toThrow();
  }
  const paths = [
    'nested/SKILL.md',
    '../invoices/SKILL.md',
    '..\\invoices\\SKILL.md',
    '..%2Finvoices%2FSKILL.md',
  ];
  for (const path of [...paths, '../../notes.md', join(folder, 'notes.md'), '%E0']) {
    expect((await call('skill_read', { name: 'deploy', path })).isError, path).toBe(true);
    await expect(client.readResource({ uri: `skill://deploy/${path}` }), path).rejects.toThrow();
  }
});

test('a large library comes in pages, with every skill once', async () => {
  const all = Array.from({ length: 130 }, (_, at) => `skill-${100 + at}`);
  const description = 'Long. '.repeat(150).trim();
  const { call, skills } = await connect(
    makeFolder(Object.assign({}, ...all.map((name) => skill(name, { description })))),
  );
  const pages = [];
  for (let offset = 0; offset !== undefined; offset = pages.at(-1).nextOffset) {
    pages.push((await call('skill_list', { offset })).structuredContent);
  }
  expect(pages.length).toBeGreaterThan(1);
  expect(pages.flatMap((page) => names(page.skills))).toEqual(all);
  expect((await skills.list()).skills.map((entry) => entry.frontmatter.name)).toEqual(all);
  await expect(skills.list({ cursor: 'none' })).rejects.toMatchObject({ code: -32602 });
});

test('a file edited while the server runs still verifies', async () => {
  const folder = makeFolder(skill('one'));
  const { skills } = await connect(folder);
  await skills.list();
  writeFiles(folder, skill('one', { intro: 'Edited.' }));
  const [entry] = (await skills.list()).skills;
  expect((await skills.read(entry)).text).toContain('Edited.');
});

test('an unknown collection exits 2 and names the real ones', async () => {
  const result = await skillsite(makeFolder(source), ['mcp', '--collection', 'opps']);
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('are ops.') });
});

test('the server ends when its input does', async () => {
  const script = `"${process.execPath}" "${commandPath}" mcp < /dev/null`;
  expect(await run('sh', ['-c', script], { cwd: makeFolder(skill('one')) })).toMatchObject({
    status: 0,
    stdout: '',
  });
});
