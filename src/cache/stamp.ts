import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { sha256 } from '../model/hashes.ts';

interface Manifest {
  dependencies?: object;
  optionalDependencies?: object;
  peerDependencies?: object;
}

const read = (path: string) => readFileSync(path, 'utf8');

/**
 * Names everything besides its inputs that shapes a result: our compiled code, Node, and each dependency
 * as installed, since an install may pair the same code with newer ones.
 */
export function stampOf(packageFolder: string): string {
  const installed = dependenciesOf(join(packageFolder, 'package.json')).map(read);
  const code = read(join(packageFolder, 'dist/fingerprint.txt'));
  return sha256([code, process.version, process.platform, process.arch, ...installed].join('\n')).slice(
    0,
    32,
  );
}

/** Also covers what the dependencies depend on. That is hundreds of packages, so it suits only slow work. */
export function deepStampOf(manifest: string): string {
  const manifests = new Set([manifest]);
  for (const path of manifests) for (const found of dependenciesOf(path)) manifests.add(realpathSync(found));
  return sha256([...manifests].map(read).join('\n'));
}

/** The package.json of each one that is installed. Many packages do not export it, so it is looked for. */
function dependenciesOf(manifest: string): string[] {
  const { dependencies, optionalDependencies, peerDependencies } = JSON.parse(read(manifest)) as Manifest;
  const { resolve } = createRequire(manifest);
  return Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies }).flatMap((name) => {
    const paths = resolve.paths(name)?.map((folder) => join(folder, name, 'package.json'));
    return paths?.find(existsSync) ?? [];
  });
}
