import { randomBytes } from 'node:crypto';
import { cpSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { commandPath, run } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { skill } from '../support/skills.ts';
import { fromFiles, serve, tarGz } from './servers.ts';
import {
  edit,
  list,
  makeRepository,
  readJson,
  refused,
  stateOf,
  vendor,
  vendored,
  vendorOk,
} from './upstream.ts';

const hook = new URL('fail-at-step.js', import.meta.url).href;

let start, before, after;
beforeAll(async () => {
  const { upstream, library } = await vendored({ LICENSE: 'MIT License', ...skill('pdf') });
  rmSync(join(upstream.path, 'LICENSE'));
  upstream.change({ ...skill('pdf', { intro: 'Newer' }), COPYING: 'MIT License' });
  start = library;
  before = stateOf(library);
  const updated = copy();
  await vendorOk(updated, 'update');
  after = stateOf(updated);
});

function copy() {
  const library = makeFolder();
  cpSync(start, library, { recursive: true });
  return library;
}

/** Runs an update that goes wrong at one step. */
async function failAt(step, calls, code) {
  const library = copy();
  const env = { FAIL_AT: String(step), FAIL_CALLS: calls, FAIL_WITH: code };
  return {
    library,
    ...(await run(process.execPath, ['--import', hook, commandPath, 'vendor', 'update'], {
      cwd: library,
      env,
    })),
  };
}

describe('a kill', () => {
  test('at any step is put right by the next run, which needs no source', async () => {
    const outcomes = [];
    for (let step = 1; ; step++) {
      const { library, status } = await failAt(step, 'writeFileSync,renameSync,rmSync');
      if (status === 0) break;
      expect(status).toBe('SIGKILL');
      const { stderr } = await vendorOk(library, 'sync');
      const finished = stderr.includes('was interrupted');
      expect(stderr).not.toContain('Fetching');
      expect(finished ? [after] : [before, after], `step ${step}`).toContainEqual(stateOf(library));
      expect(list(library)).toEqual(['upstream', 'upstream.json', 'upstream.lock.json']);
      outcomes.push(finished);
    }
    expect(new Set(outcomes)).toEqual(new Set([true, false]));
  });

  test('is reported by verify, and an edit made since is not lost', async () => {
    const { library } = await failAt(2, 'renameSync');
    expect(await vendor(library, 'verify')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('was interrupted'),
    });
    edit(library, 'upstream/acme/pdf/SKILL.md', 'Never', 'Mine');
    expect(await refused(library, ['sync'])).toContain('has been edited since');
    await vendorOk(library, 'sync', '--force');
    expect(stateOf(library)).toEqual(after);
  });
});

describe('a full disk', () => {
  test('at any step leaves all as it was', async () => {
    let step = 1;
    for (
      let result;
      (result = await failAt(step, 'writeFileSync,renameSync', 'ENOSPC')).status !== 0;
      step++
    ) {
      expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('The disk is full') });
      expect(stateOf(result.library), `step ${step}`).toEqual(before);
    }
    expect(step).toBeGreaterThan(10);
  });

  test.each([
    ['git', randomBytes(2 ** 20)],
    ['the command itself', Buffer.alloc(2 ** 20)],
  ])('a write of %s that the system really refuses leaves all as it was', async (_, big) => {
    const library = copy();
    const { path } = makeRepository({ ...skill('xlsx'), 'skills/xlsx/big.bin': big }, 'other');
    const limited = [
      '-c',
      'ulimit -f 128 && exec "$@"',
      'sh',
      process.execPath,
      commandPath,
      'vendor',
      'add',
      path,
    ];
    expect(await run('sh', limited, { cwd: library })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('error: '),
    });
    expect(stateOf(library)).toEqual(before);
  });
});

describe('runs at once', () => {
  test('take turns, so that every change is kept', async () => {
    const library = makeFolder();
    const names = ['a', 'b', 'c', 'd', 'e'];
    const repositories = names.map((name) => makeRepository(skill(name), name));
    await Promise.all(repositories.map(({ path }) => vendorOk(library, 'add', path)));
    expect(
      readJson(library, 'upstream.json')
        .sources.map(({ name }) => name)
        .sort(),
    ).toEqual(names);
    expect((await vendorOk(library, 'verify')).stdout).toContain('5 vendored skills checked: 0 errors');
    expect(list(library)).toEqual(['upstream', 'upstream.json', 'upstream.lock.json']);
  });

  /** Starts an add, and runs `meanwhile` while it waits for its download. */
  async function addWhile(library, meanwhile) {
    const answer = fromFiles({ 'web.tgz': tarGz(skill('xlsx')) });
    const { url } = await serve(async (request, response) => {
      await meanwhile();
      answer(request, response);
    });
    return vendor(library, 'add', `${url}/web.tgz`);
  }

  test('one that was taken for dead writes nothing when it wakes', async () => {
    const library = copy();
    const tickets = join(library, '.skillsite-vendor.lock');
    const result = await addWhile(library, () => rmSync(tickets, { recursive: true }));
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('another took its turn') });
    await vendorOk(library, 'sync');
    expect(stateOf(library)).toEqual(before);
  });

  test('a run that died on another machine is waited for no longer', async () => {
    const library = makeFolder({ '.skillsite-vendor.lock/elsewhere.1.x/a': '' });
    utimesSync(join(library, '.skillsite-vendor.lock/elsewhere.1.x'), 0, 0);
    await vendorOk(library, 'add', makeRepository().path);
    expect(list(library)).not.toContain('.skillsite-vendor.lock');
  });

  test('an edit to the manifest during a run is not overwritten', async () => {
    const library = copy();
    const result = await addWhile(library, () =>
      edit(library, 'upstream.json', '{', '{ "_comment": "Mine",'),
    );
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('was edited while') });
    expect(readJson(library, 'upstream.json')._comment).toBe('Mine');
  });
});
