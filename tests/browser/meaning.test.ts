// The runtime comes from the npm registry, as it does for a user. The model comes from a stand-in for Hugging Face.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ContentCache, MemoryStore } from '../../src/cache/content-cache.ts';
import { sha256 } from '../../src/model/hashes.ts';
import { vectorsOf } from '../../src/search/meaning/search-model.ts';
import { tinyModel } from '../search/tiny-model.ts';
import { useBrowser } from '../support/browser.ts';
import { commandPath, skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { buildSite, startServer } from '../support/site.ts';
import { skill } from '../support/skills.ts';

const libraryWith = (model, files = {}) =>
  makeFolder({
    'skillsite.config.json': JSON.stringify({ preset: 'spec', search: { model } }),
    ...skill('garage', { description: 'Mends a car engine.', body: '' }),
    ...skill('bakery', { description: 'Shapes a loaf on a cold morning.', body: '' }),
    ...files,
  });
const QUERY = 'my automobile stalls every morning';

const asked = [];
const hub = createServer(({ url }, response) => {
  asked.push(url);
  const [, name, path] = /^\/acme\/(\w+)\/resolve\/main\/(.+)$/.exec(url) ?? [];
  const bytes = tinyModel[path];
  if (url === '/storage')
    return response.writeHead(200, { etag: '"other"' }).end(tinyModel['onnx/model.onnx']);
  if (!bytes || name === 'absent') return response.writeHead(404).end();
  const stated = sha256(name === 'damaged' ? 'other' : bytes);
  if (path.endsWith('.onnx'))
    return response.writeHead(302, { location: '/storage', 'x-linked-etag': `"${stated}"` }).end();
  const id = createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
  response.writeHead(200, { etag: `"${id}"` }).end(bytes);
});

const site = {};
let env;
beforeAll(async () => {
  await once(hub.listen(0, '127.0.0.1'), 'listening');
  env = { HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}` };
  Object.assign(site, await buildSite(libraryWith('acme/tiny'), [], env));
  Object.assign(site, await startServer(site.library, ['preview', '--out', site.out]));
}, 600_000);
afterAll(() => Promise.all([site.stop?.(), new Promise((resolve) => hub.close(resolve))]));

const open = useBrowser();
const search = async (library, query) => skillsite(library, ['search', query, '--format', 'json'], env);

test('the terminal, MCP and routing tests rank by meaning, and the model is fetched once', async () => {
  const requests = asked.length;
  const { results } = JSON.parse((await search(site.library, QUERY)).stdout);
  expect(results.map(({ name }) => name)).toEqual(['garage']);

  const client = new Client({ name: 'test', version: '1' });
  const options = {
    args: [commandPath, 'mcp'],
    cwd: site.library,
    env: { ...process.env, ...env },
    stderr: 'ignore',
  };
  await client.connect(new StdioClientTransport({ command: process.execPath, ...options }));
  const answer = await client
    .callTool({ name: 'skill_search', arguments: { query: QUERY } })
    .finally(() => client.close());
  expect(answer.structuredContent.results).toMatchObject(results.map(({ name, score }) => ({ name, score })));

  const routed = await skillsite(site.library, ['test', 'garage', QUERY, '--format', 'json'], env);
  expect(JSON.parse(routed.stdout)).toMatchObject({ method: 'hybrid', summary: { passed: 1 } });
  expect(asked).toHaveLength(requests);
});

test('the site shows word matches at once, says when the model fails, and then agrees', async () => {
  const page = await open(`${site.url}search/?q=loaf`);
  const hits = () => page.locator('.skill-hits b').allInnerTexts();
  await expect.poll(hits).toEqual(['bakery']);
  expect(page.asked.join()).not.toContain('/search/model/');

  await page.context().route('**/model.onnx', (route) => route.abort(), { times: 1 });
  await page.goto(`${site.url}search/?q=${QUERY}`);
  await page.getByText('matched by words alone').waitFor();
  expect(await hits()).toEqual(['bakery']);
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect.poll(hits).toEqual(['garage']);
});

test('a folder serves as a model', async () => {
  const files = Object.entries(tinyModel).map(([path, bytes]) => [`models/tiny/${path}`, bytes]);
  const { stdout } = await search(libraryWith('models/tiny', Object.fromEntries(files)), 'sourdough');
  expect(JSON.parse(stdout).results).toMatchObject([{ name: 'bakery' }]);
});

test.each([
  ['acme/absent', 'cannot be fetched: there is no such model'],
  ['acme/damaged', 'does not have the hash'],
  ['./absent', 'cannot be read'],
  ['./junk', 'cannot be run'],
])('the model %s is a clear error', async (model, message) => {
  const junk = { 'junk/tokenizer.json': '{}', 'junk/model.onnx': 'junk' };
  expect(await search(libraryWith(model, junk), QUERY)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test('only a changed skill is embedded again', async () => {
  const [cache, embedded] = [new ContentCache(new MemoryStore()), []];
  const model = { digest: 'one', embed: async (text) => [embedded.push(text), 1] };
  const before = await vectorsOf([['a'], ['b']], model, cache);
  expect((await vectorsOf([['a'], ['c']], model, cache))[0]).toBe(before[0]);
  expect(embedded).toEqual(['a', 'b', 'c']);
});
