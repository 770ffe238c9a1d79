import { readFileSync } from 'node:fs';
import module from 'node:module';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

/** A cache that cannot be read or written costs only speed, so its faults are not errors. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/**
 * Outside every library, so that a pull request cannot plant results in it. For that reason a relative path
 * does not count. Undefined for a user with no home, as in some containers.
 */
export function cacheHome(): string | undefined {
  const choices = [process.env.XDG_CACHE_HOME, attempt(() => join(homedir(), '.cache'))];
  const folder = choices.find((path) => path && isAbsolute(path));
  return folder && join(folder, 'skillsite', 'results');
}

/** Has Node keep its bytecode for our modules, from 22.8 on. It lies among the stores, and is swept like one. */
export function keepCompiledCode(): void {
  const home = cacheHome();
  if (!home) return;
  attempt(() => {
    const version = readFileSync(new URL('../fingerprint.txt', import.meta.url), 'utf8').slice(0, 32);
    module.enableCompileCache?.(join(home, `code-${version}`));
  });
}
