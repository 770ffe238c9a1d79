import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const require = createRequire(import.meta.url);

/** An install may pair the same code with newer dependencies, so those that shape a cached result count too. */
export function codeFingerprint(): string {
  const versions = ['highlight.js', 'pagefind', 'satteri', 'yaml'].map((name) => {
    const folder = require.resolve.paths(name)?.find((path) => existsSync(join(path, name)));
    return readFileSync(join(folder ?? '', name, 'package.json'), 'utf8');
  });
  return [
    readFileSync(new URL('../fingerprint.txt', import.meta.url), 'utf8'),
    process.version,
    ...versions,
  ].join('\n');
}
