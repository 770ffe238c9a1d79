import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

export const isWindows = process.platform === 'win32';

/** @param {string} text */
export function say(text) {
  process.stderr.write(`${text}\n`);
}

/**
 * Runs a program in the foreground.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function succeeds(program, args, options) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = isWindows && program === 'npm';
  return spawnSync(program, args, { stdio: 'inherit', shell, ...options }).status === 0;
}

/** @param {string} name */
export function findOnPath(name) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, isWindows ? `${name}.exe` : name))
    .find((path) => existsSync(path));
}

/** @param {string} program */
export function putFirstOnPath(program) {
  process.env.PATH = `${dirname(program)}${delimiter}${process.env.PATH}`;
}

/**
 * The script behind a package's command. Unlike node_modules/.bin, `node` runs it on every system.
 * @param {string} packageName
 * @param {{ command?: string, project?: string }} [options]
 */
export function scriptOf(packageName, { command = packageName, project = '.' } = {}) {
  const folder = join(project, 'node_modules', packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return join(folder, typeof bin === 'string' ? bin : bin[command]);
}
