// Measures the ranker on a library and a file of labelled queries. See docs/search.md.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Command } from 'commander';
import { z } from 'zod';
import { formatOption } from '../src/cli/options.ts';
import { print, printFailure, printJson } from '../src/cli/output.ts';
import { parseJsonFile } from '../src/files/json-file.ts';
import { loadLibrary } from '../src/library/load-library.ts';
import { SkillsiteError } from '../src/model/errors.ts';
import { formatBytes, plural, printable } from '../src/model/text.ts';
import { publishedLibrary } from '../src/library/published/published-library.ts';
import { buildSearchIndex } from '../src/search/build-index.ts';
import { createRanker } from '../src/search/ranker.ts';
import { similarSkills } from '../src/search/similar-skills.ts';
import { skillTerms } from '../src/search/skill-terms.ts';

const queriesSchema = z
  .array(
    z.object({ query: z.string(), kind: z.string().default('other'), expect: z.array(z.string()).min(1) }),
  )
  .min(1);

/**
 * @template Result
 * @param {() => Result} work
 * @returns {[result: Result, milliseconds: number]}
 */
function timed(work) {
  const start = performance.now();
  const result = work();
  return [result, Number((performance.now() - start).toFixed(1))];
}

/**
 * @param {string} kind
 * @param {{ rank: number | null }[]} results
 */
function summarise(kind, results) {
  /** @param {(rank: number) => number} credit */
  const mean = (credit) =>
    results.reduce((sum, { rank }) => sum + (rank ? credit(rank) : 0), 0) / results.length;
  return {
    kind,
    queries: results.length,
    first: mean((rank) => Number(rank === 1)),
    topThree: mean((rank) => Number(rank <= 3)),
    reciprocalRank: mean((rank) => 1 / rank),
  };
}

/**
 * @param {string} folder
 * @param {string} file
 */
async function measure(folder, file) {
  const queries = parseJsonFile(file, readFileSync(file), queriesSchema);
  const { skills } = publishedLibrary(await loadLibrary(folder));
  const [index, indexMs] = timed(() => buildSearchIndex(skills));
  const [, similarMs] = timed(() => similarSkills(skills.map(skillTerms)));
  const json = JSON.stringify(index);
  const [ranker, loadMs] = timed(() => createRanker(JSON.parse(json)));

  const keystrokes = queries
    .flatMap(({ query }) =>
      Array.from(query, (_, at) => timed(() => ranker.search(query.slice(0, at + 1)))[1]),
    )
    .sort((left, right) => left - right);

  const results = queries.map(({ query, kind, expect }) => {
    const right = skills.filter(({ name, folderName, path }) =>
      [name, folderName, path].some((label) => expect.includes(label)),
    );
    if (right.length === 0) {
      throw new SkillsiteError(
        `The library has no skill ${expect.join(' or ')}, which "${query}" expects.`,
        'Give the library that these queries were written for.',
      );
    }
    const hits = ranker.search(query);
    const rank = hits.findIndex((hit) => right.some(({ slug }) => slug === hit.slug)) + 1 || null;
    return { query, kind, expect, rank, winner: hits[0]?.name ?? null };
  });

  const kinds = [...new Set(results.map(({ kind }) => kind))].sort();
  return {
    skills: skills.length,
    kinds: kinds.map((kind) =>
      summarise(
        kind,
        results.filter((result) => result.kind === kind),
      ),
    ),
    all: summarise('all', results),
    gzippedBytes: gzipSync(json).length,
    milliseconds: {
      index: indexMs,
      similar: similarMs,
      load: loadMs,
      medianKeystroke: keystrokes[keystrokes.length >> 1],
      slowestKeystroke: keystrokes.at(-1),
    },
    results,
  };
}

/**
 * @param {Awaited<ReturnType<typeof measure>>} report
 * @param {boolean} withMisses
 */
function describe({ skills, kinds, all, gzippedBytes, milliseconds: ms, results }, withMisses) {
  /** @param {number} share */
  const percent = (share) => `${(share * 100).toFixed(1)}%`;
  const rows = [...kinds, all].map(({ kind, queries, first, topThree, reciprocalRank }) => [
    kind,
    String(queries),
    percent(first),
    percent(topThree),
    reciprocalRank.toFixed(3),
  ]);
  const table = [['kind', 'queries', 'first', 'top three', 'MRR'], ...rows].map((row) =>
    row.map((cell, column) => (column === 0 ? cell.padEnd(14) : cell.padStart(11))).join(''),
  );
  const misses = results
    .filter(({ rank }) => withMisses && rank !== 1)
    .map(
      ({ query, expect, rank, winner }) =>
        `"${query}": ${expect.join(' or ')} is ${rank ?? 'absent'}; first is ${winner ?? 'nothing'}`,
    );
  const costs = [
    `Index of ${plural(skills, 'skill')}: ${formatBytes(gzippedBytes)} gzipped, built in ${ms.index} ms, loaded in ${ms.load} ms`,
    `Similar skills: ${ms.similar} ms`,
    `Keystroke: median ${ms.medianKeystroke} ms, slowest ${ms.slowestKeystroke} ms`,
  ];
  return [table, costs, misses]
    .map((lines) => lines.join('\n'))
    .join('\n\n')
    .trimEnd();
}

const program = new Command('npm run relevance --')
  .description('Measure how well search finds the right skill.')
  .argument('<library>', 'the folder of skills')
  .argument('<queries>', 'a JSON array of {"query", "kind", "expect": [skill names or folders]}')
  .option('--misses', 'list each query whose skill is not first')
  .addOption(formatOption('text', 'json'))
  .parse();

try {
  // npm runs a script at the package's top, wherever the paths were typed.
  const [folder = '', file = ''] = program.args.map((path) => resolve(process.env.INIT_CWD ?? '.', path));
  const { format, misses } = program.opts();
  const report = await measure(folder, file);
  if (format === 'json') printJson(report);
  else print(printable(describe(report, Boolean(misses))));
} catch (error) {
  printFailure(error);
  process.exitCode = 2;
}
