import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { commitSource } from '../../src/files/commit-source.ts';
import { blobReader } from '../../src/git/blob-reader.ts';
import { commitAll, git, skillsite } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';

const names = Array.from({ length: 12 }, (_, index) => `skill-${index}`);
const skills = (intro) => Object.assign({}, ...names.map((name) => skill(name, { intro })));

/** Runs the command, and counts how often a git command ran for it. */
async function traced(cwd, args) {
  const trace = join(makeFolder(), 'trace');
  const result = await skillsite(cwd, args, { GIT_TRACE: trace });
  const lines = readFileSync(trace, 'utf8').split('\n');
  return {
    ...result,
    runs: (command) => lines.filter((line) => line.includes(`built-in: git ${command}`)).length,
  };
}

test('files of any size are read together or one by one, before and after git has ended', async () => {
  const files = { empty: '', lines: '\n\n', large: Buffer.alloc(300_000, '0 blob 5\n'), last: 'x' };
  const folder = makeFolder(files);
  const source = await commitSource(folder, commitAll(folder));
  const texts = Object.values(files).map(String);
  expect((await Promise.all(Object.keys(files).map(source.read))).map(String)).toEqual(texts);
  await source.close();
  for (const [path, text] of Object.entries(files))
    expect(String(await source.read(path))).toBe(String(text));

  const blobs = blobReader(folder);
  await expect(blobs.read('1'.repeat(40))).rejects.toThrow('git has no object');
  expect(String(await blobs.read(git(folder, 'rev-parse', 'HEAD:last')))).toBe('x');
  await expect(blobReader(makeFolder()).read('1'.repeat(40))).rejects.toThrow('git has no object');
  await Promise.all([source.close(), blobs.close()]);
});

test('identical copies of skills do not start git again for each', async () => {
  const copies = Object.entries(skills()).map(([path, text]) => [`plugin/${path}`, text]);
  const folder = makeFolder({
    ...skills(),
    ...Object.fromEntries(copies),
    'skillsite.config.json': '{"roots":["."]}',
  });
  commitAll(folder);
  const { status, runs } = await traced(folder, ['validate', '--since', 'HEAD']);
  expect(status).toBe(0);
  expect(runs('cat-file')).toBeLessThan(names.length / 2);
});

describe('a clone that does not have every file', () => {
  function cloneWith(...flags) {
    const origin = makeFolder(skills('Before.'));
    commitAll(origin);
    git(origin, 'config', 'uploadpack.allowFilter', 'true');
    git(origin, 'checkout', '-b', 'change');
    commitAll(writeFiles(origin, skills('After.')));
    const clone = makeFolder();
    git(clone, 'clone', ...flags, pathToFileURL(origin).href, '.');
    return { origin, clone };
  }

  test.each([
    ['blob:none', 1],
    ['tree:0', 2],
  ])('with --filter=%s, what is missing comes in %i fetches', async (filter, fetches) => {
    const { clone } = cloneWith(`--filter=${filter}`);
    const { stdout, runs } = await traced(clone, ['diff', 'origin/main']);
    expect(stdout).toContain(`${names.length} skills changed`);
    expect(runs('fetch')).toBe(fetches);
    expect((await traced(clone, ['diff', 'origin/main'])).runs('fetch')).toBe(0);
  });

  test('a partial clone that cannot reach its remote says so', async () => {
    const { origin, clone } = cloneWith('--filter=blob:none');
    rmSync(origin, { recursive: true });
    const result = await skillsite(clone, ['diff', 'origin/main']);
    expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('partial clone') });
  });

  test('a sparse checkout compares what it has, and says what it left out', async () => {
    const { clone } = cloneWith('--filter=blob:none', '--sparse');
    git(clone, 'sparse-checkout', 'set', 'skills/skill-0', 'skills/skill-1');
    rmSync(join(clone, 'skills/skill-1'), { recursive: true });
    const { stdout, stderr } = await skillsite(clone, ['diff', 'origin/main', '--format', 'json']);
    const changes = JSON.parse(stdout).skills.map(({ name, status }) => `${name} ${status}`);
    expect(changes).toEqual(['skill-0 changed', 'skill-1 removed']);
    expect(stderr).toContain('sparse checkout, so the comparison leaves out 10 files');
  });
});
