import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { watchMemory } from './memory.js';

/** @typedef {{ seconds: number, bytes: number }} Sample */

/**
 * Starts a Node script. Its output goes to a file, which neither slows it nor is cut short as a pipe can be.
 * @param {string[]} args
 * @param {{ cwd: string, env?: Record<string, string> }} options
 */
export function start(args, { cwd, env }) {
  const logFile = join(cwd, 'output.log');
  const log = openSync(logFile, 'w');
  const child = spawn(process.execPath, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', log, log],
  });
  closeSync(log);

  const stop = () => child.kill();
  process.once('exit', stop);
  const exited = once(child, 'exit').finally(() => process.off('exit', stop));
  const output = () => readFileSync(logFile, 'utf8');
  const failure = (/** @type {string} */ what) =>
    new Error(`"${args.join(' ')}" ${what}. Its output ends:\n${output().slice(-2000)}`);
  return { child, exited, output, failure, peakBytes: watchMemory(child) };
}

/**
 * Times a Node script from its start to its exit. A failed run is an error, never a fast time.
 * @param {string[]} args
 * @param {{ cwd: string, env?: Record<string, string>, exitCodes?: number[] }} options
 */
export async function measure(args, { exitCodes = [0], ...options }) {
  const began = performance.now();
  const { exited, output, failure, peakBytes } = start(args, options);
  const [code, signal] = await exited;
  const sample = { seconds: (performance.now() - began) / 1000, bytes: peakBytes() };
  if (!exitCodes.includes(code)) throw failure(`ended with ${signal ?? `exit code ${code}`}`);
  return { ...sample, output: output() };
}

/**
 * Lets the contestants take turns, so that a machine that slows down slows them all alike.
 * @param {number} runs
 * @param {Record<string, () => Promise<Sample>>} contestants
 */
export async function takeTurns(runs, contestants) {
  const rows = Object.entries(contestants).map(([name, run]) => ({
    name,
    run,
    samples: /** @type {Sample[]} */ ([]),
  }));
  for (let turn = 0; turn < runs; turn++) {
    for (const { run, samples } of rows) samples.push(await run());
  }
  return rows;
}
