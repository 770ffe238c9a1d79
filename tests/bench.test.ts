import { join } from 'node:path';
import { expect, test } from 'vitest';
import { generateLibrary } from '../scripts/bench/generate-library.js';
import { listSkills } from '../scripts/bench/library.js';
import { measure } from '../scripts/bench/measure.js';
import { multiplyLibrary } from '../scripts/bench/multiply-library.js';
import { formatCase } from '../scripts/bench/report.js';
import { repositoryRoot, run, skillsite } from './support/command.ts';
import { makeFolder, readFiles } from './support/folders.ts';

function generated(seed) {
  const library = makeFolder();
  generateLibrary(library, { size: 12, seed });
  return library;
}

test('a seed decides the generated library', () => {
  expect(readFiles(generated(1))).toEqual(readFiles(generated(1)));
  expect(Object.keys(readFiles(generated(2)))).not.toEqual(Object.keys(readFiles(generated(1))));
});

test('a multiplied library is valid, and repeats no Markdown file for a cache to skip', async () => {
  const library = generated(1);
  const target = join(makeFolder(), 'threefold');
  multiplyLibrary({ library, skills: listSkills(library) }, target, 3);

  const { stdout } = await skillsite(target, ['validate', '--preset', 'spec', '--format', 'json']);
  const { summary, diagnostics } = JSON.parse(stdout);
  expect(summary).toMatchObject({ skills: 36, errors: 0 });
  expect(diagnostics.filter(({ rule }) => rule.includes('link'))).toEqual([]);
  const texts = Object.entries(readFiles(target)).flatMap(([path, bytes]) =>
    path.endsWith('.md') ? bytes.toString() : [],
  );
  expect(new Set(texts).size).toBe(texts.length);
});

test('memory includes child processes, where the system tells it', async () => {
  const cwd = makeFolder({
    'parent.cjs': "require('node:child_process').execFileSync(process.execPath, ['child.cjs']);",
    'child.cjs': 'const held = Buffer.alloc(300e6, 1); setTimeout(() => held.length, 1500);',
  });
  const { bytes } = await measure(['parent.cjs'], { cwd });
  expect(bytes > 300e6).toBe(process.platform === 'linux');
});

test('a run that fails is an error, not a time', async () => {
  const script = 'console.error("out of luck"); process.exitCode = 3';
  await expect(measure(['-e', script], { cwd: makeFolder() })).rejects.toThrow(/exit code 3.*\nout of luck/);
});

test('the report gives medians and their ratios', () => {
  const samples = (bytes, ...times) => times.map((seconds) => ({ seconds, bytes }));
  const rows = [
    { name: 'ours', samples: samples(100e6, 9, 1, 2) },
    { name: 'theirs', samples: samples(300e6, 12, 8, 100, 2) },
  ];
  expect(formatCase({ title: 'Build', rows }).replace(/ +/g, ' ')).toContain(
    'ours 2.00 s 1.00× 1.00 to 9.00 s 100 MB 1.00×\n theirs 10.00 s 5.00× 2.00 to 100.00 s 300 MB 3.00×',
  );
});

test('an unknown case is refused with the list of cases', async () => {
  const result = await run(process.execPath, [join(repositoryRoot, 'scripts/bench.js'), '--cases', 'biuld']);
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('build, rebuild, validate') });
});
