import { readFileSync } from 'node:fs';
import module from 'node:module';
import { join } from 'node:path';
import { attempt } from './attempt.ts';
import { cacheHome } from './cache-home.ts';

/** Has Node keep its bytecode for our modules, from 22.8 on. It lies among the stores, and is swept like one. */
export function keepCompiledCode(): void {
  const home = cacheHome();
  if (!home) return;
  attempt(() => {
    const version = readFileSync(new URL('../fingerprint.txt', import.meta.url), 'utf8').slice(0, 32);
    module.enableCompileCache?.(join(home, `code-${version}`));
  });
}
