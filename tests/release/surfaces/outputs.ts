import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, skillsite } from '../../support/command.ts';
import { makeFolder, writeFiles } from '../../support/folders.ts';
import { skill, skillText } from '../../support/skills.ts';
import { faultyFiles } from '../sample-library.ts';
import { shapeOf } from '../shape.ts';
import { storedLibrary } from '../stored.ts';

/** Runs each line in turn, for its exit code and the shape of any JSON that it prints. */
async function observe(situation, library, lines) {
  const facts = [];
  for (const line of lines) {
    const { status, stdout } = await skillsite(library, line.split(' '));
    facts.push(`${line} (${situation}) exits ${status}`);
    if (/--format (json|sarif|gitlab)/.test(line)) {
      const output = JSON.parse(stdout);
      facts.push(...shapeOf(`${line} prints $`, output));
      if (output.version) facts.push(`${line} prints version ${output.version}`);
    }
  }
  return facts;
}

const sound = () =>
  observe('sound library', storedLibrary(), [
    'validate --format json',
    'validate --strict',
    'validate --library missing',
    'validate --no-such-flag',
    'no-such-command',
    'list --internal --format json',
    'list --collection missing',
    'search release --format json',
    'search zebra --format json',
    'test --format json',
    'test deploy pdf --format json',
    'show deploy',
    'show missing',
    'diff missing',
    'vendor verify --format json',
    'vendor remove missing',
    'new rollback',
    'new triage',
    'import missing.toml',
    'preview --out missing',
  ]);

const faulty = () =>
  observe('faulty library', storedLibrary(faultyFiles), [
    'validate --format json',
    'validate --format sarif',
    'validate --format gitlab',
    'vendor verify --format json',
    'build',
  ]);

function changed() {
  const library = storedLibrary();
  commitAll(library);
  rmSync(join(library, 'skills/notes.md'));
  writeFiles(library, {
    'skills/payroll/SKILL.md': skillText('payslips'),
    ...skill('triage', { description: 'Sorts new reports. Use when one arrives.', body: 'Read it.\n' }),
    ...skill('rollback', {
      frontmatter: 'allowed-tools: Write',
      description: 'Undoes a bad release. Use when one fails.',
    }),
  });
  return observe('changed library', library, [
    'vendor update acme --ref main --offline --dry-run --format json',
    'vendor update acme --ref main --offline --format json',
    'vendor remove sheets --offline',
    'diff HEAD --format json',
    'validate --since HEAD --format json',
  ]);
}

const empty = () => observe('empty folder', makeFolder(), ['validate', 'test', 'init', '--version']);

export const outputs = async () => (await Promise.all([sound(), faulty(), changed(), empty()])).flat();
