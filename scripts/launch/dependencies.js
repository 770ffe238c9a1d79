import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { say, succeeds } from './programs.js';

/** @param {string} file */
const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

/** @param {string} project */
function matchesLock(project) {
  // npm writes this record last, so an interrupted install has none. Its versions cannot be
  // trusted: `npm install --package-lock-only` updates them too.
  if (!existsSync(join(project, 'node_modules', '.package-lock.json'))) return false;
  const { packages } = readJson(join(project, 'package-lock.json'));
  return Object.entries(packages).every(([path, locked]) => {
    if (path === '') return true;
    const manifest = join(project, path, 'package.json');
    return existsSync(manifest) ? readJson(manifest).version === locked.version : locked.optional;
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
