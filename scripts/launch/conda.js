import { rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { findOnPath, isWindows, say, succeeds } from './programs.js';

/** @param {string} name */
export function cacheFolder(name) {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'skillsite', name);
}

/**
 * The path of a program from conda-forge, installed into the cache on first use.
 * Undefined when micromamba is missing or fails.
 * @param {{ program: string, spec: string, folder: string }} wanted
 */
export function fromCondaForge({ program, spec, folder }) {
  const prefix = cacheFolder(folder);
  const path = isWindows ? join(prefix, `${program}.exe`) : join(prefix, 'bin', program);
  // An interrupted install can leave the program without its libraries.
  const starts = () => succeeds(path, ['--version'], { stdio: 'ignore' });
  if (starts()) return path;
  if (!findOnPath('micromamba')) return undefined;

  say(`Installing ${spec} from conda-forge into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', spec];
  return succeeds('micromamba', args) && starts() ? path : undefined;
}
