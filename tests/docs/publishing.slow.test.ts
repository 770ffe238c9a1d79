import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { repositoryRoot, skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { startServer } from '../support/site.ts';
import { config, skill } from '../support/skills.ts';

const guide = readFileSync(join(repositoryRoot, 'docs/publishing.md'), 'utf8');
const blocks = (language) =>
  Array.from(guide.matchAll(/^```(\w+)\n(.*?)^```/gms)).flatMap((block) =>
    block[1] === language ? block[2] : [],
  );

test('the commands and settings of the publishing guide work', async () => {
  const settings = blocks('json')
    .map((text) => JSON.parse(text))
    .filter(({ mcpServers }) => !mcpServers);
  const library = makeFolder({ ...skill('deploy'), ...config(Object.assign({}, ...settings)) });
  const lines = blocks('sh')
    .join('')
    .split('\n')
    .map((line) => line.replace(/ +#.*/, '').split(' '));
  for (const [, ...args] of lines.filter(
    ([program, command]) => program === 'skillsite' && command !== 'preview',
  ))
    expect(await skillsite(library, args), args.join(' ')).toMatchObject({ status: 0 });

  const server = await startServer(library, ['preview']);
  onTestFinished(server.stop);
  const checks = lines
    .filter(([program]) => program === 'curl')
    .map((words) => new URL(words.at(-1)).pathname);
  expect(checks).not.toEqual([]);
  for (const path of checks) expect((await fetch(new URL(path, server.url))).status, path).toBe(200);
});
