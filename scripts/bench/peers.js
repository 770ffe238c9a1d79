import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { say, scriptOf, succeeds } from '../launch/programs.js';

/** Exact, so that figures from different days compare. */
export const peerVersions = { '@astrojs/starlight': '0.43.1', astro: '7.5.1', 'skill-tools': '0.2.2' };

/**
 * The script behind a peer's command. The peers are installed on first use, and kept.
 * @param {'astro' | 'skill-tools'} name
 * @param {string} scratch
 */
export function peerScript(name, scratch) {
  const manifest = JSON.stringify({ name: 'skillsite-peers', private: true, dependencies: peerVersions });
  const manifestFile = join(scratch, 'package.json');
  const installedFile = join(scratch, 'node_modules', '.package-lock.json');
  const current = existsSync(manifestFile) ? readFileSync(manifestFile, 'utf8') : undefined;
  if (current && JSON.parse(current).name !== 'skillsite-peers') {
    throw new Error(`${scratch} holds another project. Give --scratch an empty folder.`);
  }

  if (current !== manifest || !existsSync(installedFile)) {
    say(`Installing the peers into ${scratch}`);
    rmSync(installedFile, { force: true });
    writeFileSync(manifestFile, manifest);
    const args = ['install', '--ignore-scripts', '--no-audit', '--no-fund'];
    // The report alone goes to stdout.
    if (!succeeds('npm', args, { cwd: scratch, stdio: ['ignore', 2, 2] })) {
      throw new Error('Could not install the peers.');
    }
  }
  return scriptOf(name, { project: scratch });
}
