import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadLibrary } from '../../src/library/load-library.ts';
import { HOOK_EVENTS } from '../../src/library/plugins/claude-schema.ts';
import { validate } from '../../src/validate/validate.ts';
import { claudeCode } from '../support/claude-code.ts';
import { makeFolder, symlink } from '../support/folders.ts';
import { marketplaceOf, PARTS } from '../support/plugin-parts.ts';

const MARKETPLACE = '.claude-plugin/marketplace.json';
/** The loader drops many parts without a word, and only the client's validator says that it will. */
const IS_DROPPED = /ignored at runtime|drop|never connects|none of its servers/;

const ourErrors = async (folder) =>
  validate(await loadLibrary(folder), { preset: 'spec', target: 'claude-code' }).filter(
    ({ severity }) => severity === 'error',
  );

async function droppedParts(client, folder) {
  const { manifest, contents } = JSON.parse((await client.plugin('validate', folder, '--json')).stdout);
  return [manifest ?? [], contents]
    .flat()
    .flatMap(({ errors, warnings }) => [...errors, ...warnings])
    .filter(({ message }) => IS_DROPPED.test(message));
}

test('a plugin has an error exactly when Claude Code fails to load some of it', async () => {
  const names = Object.keys(PARTS);
  const mixes = await fc.sample(fc.subarray(names, { minLength: 2, maxLength: 2 }), { numRuns: 8 });
  const plugins = [...names.map((name) => [name]), ...mixes];
  const folder = makeFolder(marketplaceOf(plugins));
  const client = claudeCode();
  const theirs = await client.install(folder);
  const ours = await ourErrors(folder);

  const verdicts = { client: [], skillsite: [] };
  for (const [index, parts] of plugins.entries()) {
    const root = `plugins/p${index}/`;
    if (theirs[`p${index}`].length > 0 || (await droppedParts(client, join(folder, root))).length > 0)
      verdicts.client.push(parts.join(' + '));
    if (ours.some(({ file, line }) => file.startsWith(root) || (file === MARKETPLACE && line === index + 2)))
      verdicts.skillsite.push(parts.join(' + '));
  }
  expect(verdicts.skillsite).toEqual(verdicts.client);
  expect(verdicts.client.length).toBeGreaterThan(plugins.length / 3);
  expect(verdicts.client.length).toBeLessThan((plugins.length * 2) / 3);
}, 600_000);

test.each([
  ...[
    'skills-dir',
    'synced',
    'claudeai-ops',
    'claude-plugin-test',
    'claude-tag-plugins',
    'my-claude-plugins',
  ].map((name) => ({ name })),
  { owner: 'Acme' },
  { metadata: { version: 1 } },
  { renames: { old: 1 } },
  { link: 'gone.json' },
])('the marketplace %j has an error exactly when Claude Code cannot add it', async ({ link, ...top }) => {
  const folder = makeFolder({
    ...marketplaceOf([['nothing']], top),
    ...(link && { [MARKETPLACE]: symlink(link) }),
  });
  const { status } = await claudeCode().plugin('marketplace', 'add', folder);
  expect((await ourErrors(folder)).length > 0).toBe(status !== 0);
});

test('Claude Code knows every event that we accept', async () => {
  const groups = [{ hooks: [{ type: 'command', command: 'true' }] }];
  const hooks = Object.fromEntries([...HOOK_EVENTS, 'Never'].map((event) => [event, groups]));
  const folder = makeFolder({ '.claude-plugin/plugin.json': JSON.stringify({ name: 'kit', hooks }) });
  expect(await droppedParts(claudeCode(), folder)).toMatchObject([
    { message: expect.stringContaining('Never') },
  ]);
});
