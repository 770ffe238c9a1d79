import { describe, expect, test } from 'vitest';
import { skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { skill } from '../support/skills.ts';
import { sampleFiles } from './library.ts';

const files = {
  ...sampleFiles,
  ...skill('wipe', { description: 'Shreds the ledger.', frontmatter: 'disable-model-invocation: true' }),
  ...skill('vault', { description: 'Rotates hidden keys.', frontmatter: 'metadata:\n  internal: true' }),
  ...skill('twin-one', { description: 'Waters ferns.' }),
  ...skill('twin-two', { description: 'Waters ferns.' }),
};
const withFile = (text) => makeFolder({ ...files, 'skillsite.tests.json': text });
const withTests = (...tests) => withFile(JSON.stringify({ version: 1, tests }));

describe('the tests file', () => {
  const passing = { skill: 'bookkeeping', should: ['chase overdue invoices'], shouldNot: ['a pod restarts'] };
  const failing = { skill: 'kubernetes-scaling', should: ['my pod restarts'] };

  test('passes, says that it is an estimate, and names the skills left untested', async () => {
    const { status, stdout } = await skillsite(withTests(passing), ['test']);
    expect(stdout).toContain('2 requests: 2 passed, 0 missed.');
    expect(stdout).toContain('13 skills have no request to answer: constructor, deploy,');
    expect(stdout).toMatch(/matches words .* does not predict a model's choice/);
    expect(status).toBe(0);
  });

  test('a miss exits 1 and names the skill that won', async () => {
    const { status, stdout } = await skillsite(withTests(passing, failing), ['test']);
    expect(stdout).toContain('miss kubernetes-scaling should answer "my pod restarts"');
    expect(stdout).toContain('kubernetes-debugging won; kubernetes-scaling is number 2');
    expect(status).toBe(1);
  });

  test('prints JSON', async () => {
    const { status, stdout } = await skillsite(withTests(passing, failing), ['test', '--format', 'json']);
    expect(JSON.parse(stdout)).toMatchObject({
      version: 1,
      method: 'lexical',
      summary: { requests: 3, passed: 2, missed: 1 },
      results: [
        { expect: 'should', passed: true, winner: 'bookkeeping', rank: 1, message: null },
        { expect: 'shouldNot', passed: true, winner: 'kubernetes-debugging', rank: null },
        { skill: 'kubernetes-scaling', request: 'my pod restarts', passed: false, rank: 2 },
      ],
    });
    expect(status).toBe(1);
  });

  test("a name runs only that skill's tests", async () => {
    const { status, stdout } = await skillsite(withTests(passing, failing), ['test', 'bookkeeping']);
    expect(stdout).toContain('pass bookkeeping should not answer "a pod restarts"');
    expect(status).toBe(0);
  });

  test.each([
    ['a skill that wins and should not', { skill: 'deploy', shouldNot: ['roll back'] }, 'should not have'],
    ['a word that only the body has', { skill: 'deploy', should: ['canary'] }, 'No skill matches'],
    ['a word that only a tag has', { skill: 'bookkeeping', should: ['finance'] }, 'No skill matches'],
    ['a user-only skill', { skill: 'wipe', should: ['shred the ledger'] }, 'wipe is user-only'],
    ['an internal skill', { skill: 'vault', should: ['rotate keys'] }, 'publishes no skill named vault'],
    ['a mistyped name', { skill: 'deplyo', shouldNot: ['ferns'] }, 'Did you mean deploy?'],
    ['a tie', { skill: 'twin-one', should: ['water ferns'] }, 'twin-one ties with twin-two'],
    ['a tie that the alphabet would hide', { skill: 'twin-two', shouldNot: ['water ferns'] }, 'ties with'],
  ])('%s is a miss', async (_, entry, message) => {
    expect(await skillsite(withTests(entry), ['test'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(message),
    });
  });

  test('may have a byte order mark, CRLF, comments and trailing commas', async () => {
    const text = `\ufeff{\r\n// Ours\r\n"version": 1, "tests": [${JSON.stringify(passing)},],\r\n}`;
    expect((await skillsite(withFile(text), ['test'])).status).toBe(0);
  });

  test.each([
    ['{"version": 2, "cases": []}', /version 2 is newer[^\n]*\n {2}Correct/],
    ['{"tests": []}', /expected "version": 1/],
    ['{"version": 1, "tests": []}', /at least one test/],
    ['{"version": 1, "tests": [{"skill": "deploy"}]}', /expected a request/],
    [
      '{"version": 1, "tests": [\n{"skill": "deploy", "shouldnot": ["x"]}]}',
      /:2:21 .*Did you mean "shouldNot"/,
    ],
    ['{"version": 1,, }', /:1:15 is not valid JSON/],
  ])('%s exits 2', async (text, message) => {
    expect(await skillsite(withFile(text), ['test'])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  });
});

describe('one request', () => {
  test('needs no file, and a user-only skill is no rival', async () => {
    const { status, stdout } = await skillsite(makeFolder(files), [
      'test',
      'bookkeeping',
      'shred the ledger',
    ]);
    expect(stdout).toMatch(
      /^pass bookkeeping should answer "shred the ledger"\n {2}Scores: bookkeeping [\d.]+\n/,
    );
    expect(status).toBe(0);
  });

  test('exits 1 on a miss', async () => {
    expect(await skillsite(makeFolder(files), ['test', 'review', 'total', 'the', 'receipts'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('bookkeeping won; review is no match.'),
    });
  });

  test.each([
    [[], 'skillsite.tests.json does not exist'],
    [['reveiw', 'read this'], 'Did you mean "review"?'],
    [['review', ''], 'The request is empty'],
  ])('%j exits 2', async (args, message) => {
    expect(await skillsite(makeFolder(files), ['test', ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
