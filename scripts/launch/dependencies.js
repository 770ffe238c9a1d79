import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { say, succeeds } from './programs.js';

/**
 * @param {string} lockFile
 * @returns {Record<string, { version: string, optional?: boolean }>}
 */
const packagesIn = (lockFile) => JSON.parse(readFileSync(lockFile, 'utf8')).packages;

/** @param {string} project */
function matchesLock(project) {
  // npm writes this record last, so an interrupted install has none.
  const record = join(project, 'node_modules', '.package-lock.json');
  if (!existsSync(record)) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(join(project, 'package-lock.json'))).every(([path, locked]) => {
    if (path === '') return true;
    const found = installed[path];
    return found ? found.version === locked.version && existsSync(join(project, path)) : locked.optional;
  });
}

/**
 * Brings node_modules in line with package-lock.json.
 * @param {string} project
 */
export function installDependencies(project) {
  if (matchesLock(project)) return;
  if (lstatSync(join(project, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) {
    say('node_modules differs from package-lock.json, but it is a link, so it is left as it is.');
    say('  Run "npm ci" in the folder that owns it.');
    return;
  }
  say('Installing dependencies');
  // No dependency needs its install script, and every task compiles for itself.
  const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  if (!succeeds('npm', args, { cwd: project })) throw new Error('"npm ci" failed. Its message is above.');
}
