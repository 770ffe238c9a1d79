// Times skillsite and its peers side by side, each as a whole process. Run it with `npm run bench`.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { cases } from './bench/cases.js';
import { generateLibrary } from './bench/generate-library.js';
import { copyLibrary, listSkills } from './bench/library.js';
import { formatCase, formatHeader } from './bench/report.js';
import { cacheFolder } from './launch/conda.js';
import { say } from './launch/programs.js';

/** @param {string} text */
function positiveInteger(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

/** @param {string} text */
function caseNames(text) {
  const names = text.split(',');
  if (names.every((name) => cases.has(name))) return names;
  throw new InvalidArgumentError(`Choose from ${[...cases.keys()].join(', ')}.`);
}

/** npm runs scripts at the project's top, but a path means what it meant where it was typed. */
const asTyped = (/** @type {string} */ path) => resolve(process.env.INIT_CWD ?? '.', path);

const program = new Command('npm run bench --')
  .description('Time skillsite beside Starlight and skill-tools. The library is copied, never changed.')
  .argument('[library]', 'a library of skills (default: a generated one)', asTyped)
  .option('--cases <names>', 'what to measure, joined by commas', caseNames, [...cases.keys()])
  .option('--runs <count>', 'runs of each command', positiveInteger, 3)
  .option('--skills <count>', 'the size of the generated library', positiveInteger, 400)
  .option('--seed <number>', 'the seed of the generated library', positiveInteger, 1)
  .option('--scratch <dir>', 'where the peers are installed and kept', asTyped, cacheFolder('bench'))
  .addHelpText('after', '\nExample:\n  npm run bench -- ../my-skills --cases build,validate --runs 5')
  .parse();

const { cases: chosen, runs, skills: size, seed, scratch } = program.opts();
const [given] = program.processedArgs;
mkdirSync(scratch, { recursive: true });
const work = mkdtempSync(join(scratch, 'run-'));
process.on('exit', () => rmSync(work, { recursive: true, force: true }));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(2));
Object.assign(process.env, { ASTRO_TELEMETRY_DISABLED: '1', DO_NOT_TRACK: '1', NO_COLOR: '1' });
// Every command caches, and the user's own cache is neither used nor filled.
process.env.XDG_CACHE_HOME = join(work, 'cache');

try {
  const library = join(work, 'library');
  if (given) copyLibrary(given, library);
  else generateLibrary(library, { size, seed });
  const bench = { library, skills: listSkills(library), runs, scratch, work };

  console.log(formatHeader(given ?? `Generated library (seed ${seed})`, bench));
  for (const [name, measureCase] of cases) {
    if (!chosen.includes(name)) continue;
    say(`Measuring ${name}`);
    console.log(formatCase(await measureCase(bench)));
  }
} catch (error) {
  say(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}
