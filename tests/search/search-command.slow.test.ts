import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { repositoryRoot, run, skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { skill } from '../support/skills.ts';
import { sampleFiles } from './library.ts';

let library;
beforeAll(() => {
  library = makeFolder({
    ...sampleFiles,
    ...skill('vault', { description: 'Rotates hidden keys.', frontmatter: 'metadata:\n  internal: true' }),
    ...skill('noisy', { description: '"Rings \\e[31m the bell \\a"' }),
    'queries.json': JSON.stringify([
      { query: 'legder', kind: 'typo', expect: ['bookkeeping'] },
      { query: 'deploy', kind: 'name', expect: ['deploy-preview'] },
      { query: 'xylophone', kind: 'name', expect: ['review'] },
    ]),
    'foreign.json': JSON.stringify([{ query: 'x', expect: ['absent'] }]),
  });
});

describe('skillsite search', () => {
  test('takes a query with or without quotes, and prints the best first', async () => {
    const { status, stdout } = await skillsite(library, ['search', 'pod', 'restarts', '--limit', '1']);
    expect(stdout).toBe(
      'kubernetes-debugging\n  Finds why a pod restarts, from cluster events and container logs.\n',
    );
    expect(status).toBe(0);
  });

  test('prints JSON with paths relative to the library', async () => {
    const { stdout } = await skillsite(makeFolder(), [
      'search',
      'ledger',
      '--library',
      library,
      '--format',
      'json',
    ]);
    expect(JSON.parse(stdout)).toEqual({
      version: 1,
      results: [
        {
          name: 'bookkeeping',
          path: 'skills/bookkeeping',
          plugins: [],
          source: null,
          score: expect.any(Number),
          description: 'Totals receipts in a ledger.',
          words: ['ledger'],
        },
      ],
    });
  });

  test('never finds an internal skill, and no match is no failure', async () => {
    expect(await skillsite(library, ['search', 'vault'])).toEqual({
      status: 0,
      stdout: '',
      stderr: expect.stringContaining('No skill matches "vault"'),
    });
  });

  test('spells out control characters', async () => {
    expect((await skillsite(library, ['search', 'bell'])).stdout).toContain(
      'Rings \\u001b[31m the bell \\u0007',
    );
  });

  test('ranks the same in a Turkish locale, where I is not the capital of i', async () => {
    const args = ['search', 'API LINTER', '--format', 'json'];
    const turkish = await skillsite(library, args, { LC_ALL: 'tr_TR.UTF-8' });
    expect(JSON.parse(turkish.stdout).results[0].words).toEqual(['linter', 'api']);
    expect(turkish).toEqual(await skillsite(library, args, { LC_ALL: 'C' }));
  });

  test.each([
    [[' '], 'The query is empty'],
    [['pod', '--limit', '0'], 'a whole number'],
    [['pod', '--library', 'absent'], 'is not a folder'],
  ])('%j exits 2', async (args, message) => {
    expect(await skillsite(library, ['search', ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

describe('the relevance benchmark', () => {
  const relevance = (...args) =>
    run(process.execPath, [join(repositoryRoot, 'scripts/relevance.js'), ...args], {
      env: { INIT_CWD: library },
    });

  test('scores each kind of query and lists the misses', async () => {
    const { stdout } = await relevance('.', 'queries.json', '--misses');
    expect(stdout).toMatch(/^name +2 +0\.0% +50\.0% +0\.250$/m);
    expect(stdout).toMatch(/^typo +1 +100\.0% +100\.0% +1\.000$/m);
    expect(stdout).toMatch(/^all +3 +33\.3% +66\.7% +0\.500$/m);
    expect(stdout).toContain('"deploy": deploy-preview is 2; first is deploy');
  });

  test("refuses another library's queries", async () => {
    expect(await relevance('.', 'foreign.json')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no skill absent'),
    });
  });
});
