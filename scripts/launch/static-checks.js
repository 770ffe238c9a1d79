import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { say, scriptOf } from './programs.js';

// Installing dependencies empties this folder, so no result outlives the tool that gave it.
const CACHE = 'node_modules/.cache';

/** The longest come first. */
const commands = () => ({
  'astro check': [scriptOf('@astrojs/check', { command: 'astro-check' }), '--root', 'src/theme'],
  tsc: [
    scriptOf('typescript', { command: 'tsc' }),
    '--incremental',
    '--tsBuildInfoFile',
    `${CACHE}/tsc.json`,
  ],
  // Its cache judges each file alone, and so would go on reporting an import cycle that is gone.
  eslint: [scriptOf('eslint'), '--max-warnings=0'],
  prettier: [scriptOf('prettier'), '--check', '.', '--cache', `--cache-location=${CACHE}/prettier.json`],
  publint: [scriptOf('publint'), '--strict'],
});

/**
 * Prints the output in one piece, since other checks run meanwhile.
 * @param {string} name
 * @param {string[]} args
 */
async function passes(name, args) {
  const child = spawn('node', args, { stdio: ['ignore', 'pipe', 'pipe'] });
  /** @type {Buffer[]} */
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => output.push(chunk));
  const [status] = await once(child, 'close');
  say(`\n> ${name}\n${Buffer.concat(output)}`.trimEnd());
  return status === 0;
}

/** Runs the checks, one on each core, and gives the names of those that failed. */
export async function runStaticChecks() {
  const waiting = Object.entries(commands()).values();
  /** @type {string[]} */
  const failed = [];
  const work = async () => {
    for (const [name, args] of waiting) if (!(await passes(name, args))) failed.push(name);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return failed;
}
