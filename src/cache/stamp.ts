import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { sha256 } from '../model/hashes.ts';

/**
 * Names everything besides its inputs that shapes a result: our compiled code, Node, and each dependency
 * as installed, since an install may pair the same code with newer ones.
 */
export function stampOf(packageFolder: string): string {
  const manifest = join(packageFolder, 'package.json');
  const { dependencies } = JSON.parse(readFileSync(manifest, 'utf8')) as { dependencies: object };
  const { resolve } = createRequire(manifest);
  const installed = Object.keys(dependencies).map((name) => {
    // Many packages do not export their package.json.
    const paths = resolve.paths(name)?.map((folder) => join(folder, name, 'package.json'));
    const path = paths?.find(existsSync);
    return path ? readFileSync(path, 'latin1') : '';
  });
  const code = readFileSync(join(packageFolder, 'dist/fingerprint.txt'), 'utf8');
  return sha256([code, process.version, process.platform, process.arch, ...installed].join('\n')).slice(
    0,
    32,
  );
}
