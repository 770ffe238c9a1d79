import { once } from 'node:events';
import { get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { startServer } from '../support/site.ts';
import { skill } from '../support/skills.ts';

test('preview serves the site as a static host would, and nothing beside it', async () => {
  const library = makeFolder({ ...skill('main'), 'private.txt': 'secret' });
  await skillsite(library, ['build', '--base', '/org/repo/']);
  const { url, stop } = await startServer(library, ['preview']);
  onTestFinished(stop);
  const { hostname, port } = new URL(url);
  async function ask(path, headers = {}) {
    const [response] = await once(get({ hostname, port, path, headers }), 'response');
    response.resume();
    return [response.statusCode, response.headers.location ?? response.headers['content-type']];
  }

  expect(await ask('/')).toEqual([302, '/org/repo/']);
  expect(await ask('/org/repo/skills/main?q=x')).toEqual([302, '/org/repo/skills/main/?q=x']);
  expect(await ask('/org/repo/skills/main/SKILL.md')).toEqual([200, 'text/markdown; charset=utf-8']);
  expect(await ask('/org/repo/.well-known/agent-skills/index.json')).toEqual([
    200,
    'application/json; charset=utf-8',
  ]);
  for (const path of [
    '/skills/main/',
    '/org/repo/..%2Fprivate.txt',
    '/org/repo/../private.txt',
    '/org/repo/%00',
    '/org/repo/%E0%',
  ]) {
    expect(await ask(path), path).toEqual([404, 'text/html; charset=utf-8']);
  }
  expect((await ask('/org/repo/', { host: 'example.com' }))[0]).toBe(403);

  const second = await skillsite(library, ['preview', '--port', port]);
  expect([second.status, second.stderr]).toEqual([2, expect.stringContaining(`Port ${port} is in use`)]);
});

test('preview without a built site names the command to run', async () => {
  const { status, stderr } = await skillsite(makeFolder(skill('main')), ['preview']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('skillsite build')]);
});
