import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { estimateTokens } from '../../src/model/tokens.ts';
import { commandPath } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { skill } from '../support/skills.ts';

const names = Array.from({ length: 40 }, (_, index) => `invoice-${10 + index}`);
const texts = {
  'english.md': 'A line of plain text.\n'.repeat(4000),
  'chinese.md': `${'处理发票和账单'.repeat(50)}\n`.repeat(60),
  'one-line.txt': `${'x'.repeat(20_000)}${'账'.repeat(20_000)}`,
};
const client = new Client({ name: 'test', version: '1.0.0' });

beforeAll(async () => {
  const folder = makeFolder({
    ...Object.assign(
      {},
      ...names.map((name) => skill(name, { description: `Invoice ${'发票'.repeat(400)}` })),
    ),
    ...skill('long', { description: '账'.repeat(15_000), intro: texts['english.md'] }),
    ...Object.fromEntries(Object.entries(texts).map(([path, text]) => [`skills/long/${path}`, text])),
    'skills/long/run.ts': 'export {};\n',
    'skills/long/data.csv': 'a,b\n',
    'skills/long/scan.tiff': Buffer.from([0, 255]),
  });
  const args = [commandPath, 'mcp', '--library', folder];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: 'pipe' }));
});
afterAll(() => client.close());

async function call(name, input) {
  const answer = await client.callTool({ name, arguments: input });
  expect(estimateTokens(answer.content.map(({ text }) => text ?? '').join(''))).toBeLessThanOrEqual(8000);
  return answer;
}

async function everyPage(name, input, key) {
  const pages = [];
  for (let offset = 0; offset !== undefined; offset = pages.at(-1).nextOffset)
    pages.push((await call(name, { ...input, offset })).structuredContent);
  expect(pages.length).toBeGreaterThan(1);
  return pages.flatMap((page) => page[key]);
}

test.each([...Object.keys(texts), 'SKILL.md'])(
  '%s is read whole, in parts that a host takes',
  async (path) => {
    let text = '';
    for (let offset = 0; !Number.isNaN(offset);) {
      const { content } = await call('skill_read', { name: 'long', path, offset });
      text += content[0].text;
      offset = Number(content[1]?.text.match(/offset (\d+)/)?.[1]);
    }
    expect(text).toContain(texts[path] ?? texts['english.md']);
  },
);

test('lists and searches go on at nextOffset, and miss nothing', async () => {
  const listed = await everyPage('skill_list', {}, 'skills');
  expect(listed.map(({ name }) => name)).toEqual([...names, 'long']);
  const found = await everyPage('skill_search', { query: 'invoice', limit: 50 }, 'results');
  expect(found.map(({ name }) => name).sort()).toEqual(names);
  const lines = await everyPage('skill_search', { name: 'long', query: '发票', limit: 50 }, 'matches');
  expect(lines.map(({ line }) => line)).toEqual(Array.from({ length: 60 }, (_, index) => index + 1));
});

test('an error does not repeat a long argument', async () => {
  expect((await call('skill_read', { name: 'x'.repeat(50_000) })).isError).toBe(true);
});

test('code is never typed as video, and only images that models read are sent as images', async () => {
  const typeOf = async (path) =>
    (await client.readResource({ uri: `skill://long/${path}` })).contents[0].mimeType;
  expect(await Promise.all(['run.ts', 'data.csv', 'scan.tiff'].map(typeOf))).toEqual([
    'text/plain',
    'text/csv',
    'image/tiff',
  ]);
  const { content } = await call('skill_read', { name: 'long', path: 'scan.tiff' });
  expect(content.map(({ type }) => type)).toEqual(['text', 'resource_link']);
});
