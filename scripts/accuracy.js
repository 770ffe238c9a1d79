// Measures `inspect` against model-labelled skills. Give it a folder with a checkout of each repository of
// accuracy/labels.json, named `owner+name`.
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SEED = 1;
/** A skill has to be short enough to be labelled in full. */
const MOST_BYTES = 25_000;

/** @type {Record<string, { commit: string, skills: Record<string, Record<string, string[]>> }>} */
const labels = JSON.parse(readFileSync(new URL('accuracy/labels.json', import.meta.url), 'utf8'));
const command = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const [checkouts] = process.argv.slice(2);
if (!checkouts) throw new Error('Usage: node scripts/accuracy.js <folder of checkouts>');

/** @param {string} program @param {string[]} args */
const run = (program, ...args) => execFileSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 28 });

/** The skills of a checkout in the seeded order of the draw. @param {string} folder */
function drawFrom(folder) {
  const files = run('git', '-C', folder, 'ls-tree', '-rlz', 'HEAD')
    .split('\0')
    .map((row) => ({ size: Number(row.split(/\s+/)[3]), path: row.split('\t')[1] ?? '' }));
  /** @param {string} skill */
  const bytesOf = (skill) =>
    files.reduce((sum, { path, size }) => sum + (path.startsWith(`${skill}/`) ? size : 0), 0);
  return files
    .flatMap(({ path }) => /^(.+)\/SKILL\.md$/.exec(path)?.[1] ?? [])
    .filter((skill) => bytesOf(skill) <= MOST_BYTES)
    .sort((left, right) => (hash('sha256', `${SEED} ${left}`) < hash('sha256', `${SEED} ${right}`) ? -1 : 1));
}

/** @type {{ name: string, isLabelled: boolean, isReported: boolean }[]} */
const results = [];
for (const [repository, { commit, skills }] of Object.entries(labels)) {
  const folder = join(checkouts, repository.replace('/', '+'));
  if (run('git', '-C', folder, 'rev-parse', 'HEAD').trim() !== commit)
    throw new Error(`Check out ${commit} in ${folder}.`);
  for (const skill of drawFrom(folder).slice(0, Object.keys(skills).length)) {
    const kinds = skills[skill];
    if (!kinds) throw new Error(`${skill} was drawn, but has no labels.`);
    const labelled = Object.entries(kinds).flatMap(([kind, subjects]) =>
      subjects.map((subject) => `${kind} ${subject}`),
    );
    /** @type {{ kind: string, subject: string, context: string }[]} */
    const found = JSON.parse(
      run(process.execPath, command, 'inspect', '--library', join(folder, skill), '--format', 'json'),
    ).skills[0].capabilities;
    const reported = found
      .filter(({ context }) => context !== 'mention')
      .map(({ kind, subject }) => `${kind} ${subject}`);
    for (const name of new Set([...labelled, ...reported])) {
      const [isLabelled, isReported] = [labelled.includes(name), reported.includes(name)];
      results.push({ name, isLabelled, isReported });
      if (isLabelled !== isReported) console.log(`${isLabelled ? 'missed' : 'wrong '}  ${skill}: ${name}`);
    }
  }
}

/** @param {string} title @param {typeof results} some */
function summarise(title, some) {
  const agreed = some.filter(({ isLabelled, isReported }) => isLabelled && isReported).length;
  /** @param {'isLabelled' | 'isReported'} key */
  const shareOf = (key) => {
    const { length } = some.filter((result) => result[key]);
    return `${agreed} of ${length} (${Math.round((100 * agreed) / length)}%)`;
  };
  console.log(`${title}: found ${shareOf('isLabelled')}, right ${shareOf('isReported')}`);
}
summarise('All kinds', results);
summarise(
  'Without pre-approves',
  results.filter(({ name }) => !name.startsWith('pre-approves')),
);
