import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { attempt } from './attempt.ts';

/**
 * Outside every library, so that a pull request cannot plant results in it. For that reason a relative path
 * does not count. Undefined for a user with no home, as in some containers.
 */
export function cacheHome(): string | undefined {
  const choices = [process.env.XDG_CACHE_HOME, attempt(() => join(homedir(), '.cache'))];
  const folder = choices.find((path) => path && isAbsolute(path));
  return folder && join(folder, 'skillsite', 'results');
}
