import { expect } from 'vitest';
import { skillsite } from '../support/command.ts';
import { stateOf } from '../vendoring/upstream.ts';

export const install = (project, ...args) => skillsite(project, ['install', ...args]);

export async function installOk(project, ...args) {
  const result = await install(project, ...args);
  expect(result, result.stdout + result.stderr).toMatchObject({ status: 0 });
  return result;
}

/** Runs a command that must exit 2 and leave the project as it was, and gives its message. */
export async function refused(project, ...args) {
  const before = stateOf(project);
  const { status, stdout, stderr } = await install(project, ...args);
  expect(status, stdout + stderr).toBe(2);
  expect(stderr).not.toContain('SKILLSITE_DEBUG');
  expect(stateOf(project)).toEqual(before);
  return stderr;
}
