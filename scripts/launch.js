// Stands behind the npm scripts and does all set-up. It starts on a fresh clone under Node 20, so
// this file and launch/ import nothing from node_modules or src/.
import { fileURLToPath } from 'node:url';
import { installDependencies } from './launch/dependencies.js';
import { useSupportedNode } from './launch/node.js';
import { say } from './launch/programs.js';
import { tasks } from './launch/tasks.js';

const [name = '', ...args] = process.argv.slice(2);
const task = tasks.get(name);

try {
  if (!task) throw new Error(`Name a task: ${[...tasks.keys()].join(', ')}.`);
  process.chdir(fileURLToPath(new URL('..', import.meta.url)));
  process.env.ASTRO_TELEMETRY_DISABLED = '1';
  useSupportedNode();
  installDependencies('.');
  await task(args);
} catch (error) {
  say(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
