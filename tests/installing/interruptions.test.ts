import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { commandPath, run } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';
import { list, stateOf } from '../vendoring/upstream.ts';
import { installOk } from './project.ts';

const hook = new URL('../vendoring/fail-at-step.js', import.meta.url).href;

let start, before, after;
beforeAll(async () => {
  const library = makeFolder(skill('ship'));
  start = makeFolder();
  await installOk(start, library, '--agent', 'claude-code');
  rmSync(join(library, 'skills'), { recursive: true });
  writeFiles(library, skill('deploy'));
  const updated = copy();
  await installOk(updated, '--update');
  [before, after] = [stateOf(start), stateOf(updated)];
});

function copy() {
  const project = makeFolder();
  cpSync(start, project, { recursive: true });
  return project;
}

/** Runs an update that goes wrong at each step in turn, until one has no such step. */
async function* failures(code) {
  for (let step = 1; ; step++) {
    const cwd = copy();
    const env = { FAIL_AT: String(step), FAIL_CALLS: 'writeFileSync,renameSync', FAIL_WITH: code };
    const result = await run(process.execPath, ['--import', hook, commandPath, 'install', '--update'], {
      cwd,
      env,
    });
    if (result.status === 0) return;
    yield { project: cwd, ...result };
  }
}

test('a kill at any step leaves the old state, or one that the next run completes', async () => {
  const outcomes = new Set();
  for await (const { project, status } of failures(undefined)) {
    expect(status).toBe('SIGKILL');
    const finished = (await installOk(project)).stderr.includes('was interrupted');
    expect(finished ? [after] : [before, after]).toContainEqual(stateOf(project));
    expect(list(project)).toEqual([
      '.claude',
      '.skillsite-install',
      'skillsite.install.json',
      'skillsite.install.lock.json',
    ]);
    outcomes.add(finished);
  }
  expect(outcomes).toEqual(new Set([true, false]));
}, 240_000);

test('a full disk at any step leaves all as it was', async () => {
  let steps = 0;
  for await (const { project, ...result } of failures('ENOSPC')) {
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('The disk is full') });
    expect(stateOf(project), `step ${++steps}`).toEqual(before);
  }
  expect(steps).toBeGreaterThan(6);
}, 240_000);
