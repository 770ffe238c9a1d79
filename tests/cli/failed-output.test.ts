import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandPath } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { skill } from '../support/skills.ts';

async function statusWithClosedPipes(cwd, ...args) {
  const child = spawn(process.execPath, [commandPath, ...args], { cwd });
  child.stdout.destroy();
  child.stderr.destroy();
  return (await once(child, 'exit'))[0];
}

test('a reader that closes the pipe stops no build, and hides no finding', async () => {
  const folder = makeFolder(skill('a'));
  expect(await statusWithClosedPipes(folder, 'build')).toBe(0);
  expect(existsSync(join(folder, '_site/index.html'))).toBe(true);
  expect(await statusWithClosedPipes(makeFolder(skill('a', { body: '' })), 'validate')).toBe(1);
});

test.each(['validate', 'list', '--help'])(
  '%s exits 2 with no stack trace when it cannot print',
  (command) => {
    const cwd = makeFolder({ ...skill('a'), report: '' });
    const readOnly = openSync(join(cwd, 'report'), 'r');
    const options = { cwd, stdio: ['ignore', readOnly, 'pipe'], encoding: 'utf8' };
    const { status, stderr } = spawnSync(process.execPath, [commandPath, command], options);
    closeSync(readOnly);
    expect(stderr).toMatch(/error: The output could not be written: .*\n.*\n$/);
    expect(status).toBe(2);
  },
);
