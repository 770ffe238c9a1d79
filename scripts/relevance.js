// Measures search on the labelled queries in scripts/relevance/, or on a library and queries of your own.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { z } from 'zod';
import { openCache } from '../src/cache/open-cache.ts';
import { formatOption } from '../src/cli/options.ts';
import { print, printFailure, printJson } from '../src/cli/output.ts';
import { parseJsonFile } from '../src/files/json-file.ts';
import { loadLibrary } from '../src/library/load-library.ts';
import { publishedLibrary } from '../src/library/published/published-library.ts';
import { SkillsiteError } from '../src/model/errors.ts';
import { printable } from '../src/model/text.ts';
import { closenessOf, openModel } from '../src/search/meaning/search-model.ts';
import { createRanker, searchByMeaning } from '../src/search/ranker.ts';
import { searchIndexOf } from '../src/site/skill-terms.ts';

const expect = z.array(z.string()).min(1);
const queriesSchema = z
  .array(z.object({ query: z.string(), kind: z.string().default('other'), expect }))
  .min(1);
const part = z.record(z.string(), expect);
const setSchema = z.object({ repository: z.string(), commit: z.string(), tuning: part, untuned: part });

/** The part that no setting is chosen by. Only its totals are shown, so that nobody is tempted. */
const UNTUNED = 'untuned';

/** @param {string} checkouts a folder with each repository as `<owner>+<name>` */
function committedSets(checkouts) {
  const sets = join(import.meta.dirname, 'relevance');
  return readdirSync(sets).map((name) => {
    const { repository, commit, ...parts } = parseJsonFile(name, readFileSync(join(sets, name)), setSchema);
    const folder = join(checkouts, repository.replace('/', '+'));
    if (commitOf(folder) !== commit)
      throw new SkillsiteError(
        `${folder} is not a checkout of ${commit}.`,
        `Clone ${repository} there, at that commit.`,
      );
    const queries = Object.entries(parts).flatMap(([kind, labelled]) =>
      Object.entries(labelled).map(([query, expect]) => ({ query, kind, expect })),
    );
    return { folder, queries };
  });
}

/** @param {string} folder */
function commitOf(folder) {
  try {
    return execFileSync('git', ['-C', folder, 'rev-parse', 'HEAD'], {
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  } catch {
    return undefined;
  }
}

/**
 * @param {{ folder: string, queries: z.output<typeof queriesSchema> }} set
 * @param {import('../src/search/meaning/search-model.ts').SearchModel | undefined} model
 */
async function measure({ folder, queries }, model) {
  const library = publishedLibrary(await loadLibrary(folder));
  const { skills } = library;
  const ranker = createRanker(searchIndexOf(library));
  const closeness = model && (await closenessOf(skills, model, openCache(folder)));
  const results = [];
  for (const { query, kind, expect } of queries) {
    const right = skills.filter(({ name, path }) =>
      expect.some((label) => label === name || `/${path}`.endsWith(`/${label}`)),
    );
    if (right.length === 0) {
      throw new SkillsiteError(
        `The library has no skill ${expect.join(' or ')}, which "${query}" expects.`,
        'Give the library that these queries were written for.',
      );
    }
    const hits = await searchByMeaning(ranker, closeness, query);
    const rank = hits.findIndex((hit) => right.some(({ slug }) => slug === hit.slug)) + 1 || null;
    results.push({ query, kind, expect, rank, winner: hits[0]?.name ?? null });
  }
  return results;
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

/** @param {ReturnType<typeof summarise>[]} summaries */
function tableOf(summaries) {
  /** @param {number} share */
  const percent = (share) => `${(share * 100).toFixed(1)}%`;
  const rows = summaries.map(({ kind, queries, first, topThree, reciprocalRank }) => [
    kind,
    String(queries),
    percent(first),
    percent(topThree),
    reciprocalRank.toFixed(3),
  ]);
  return [['kind', 'queries', 'first', 'top three', 'MRR'], ...rows].map((row) =>
    row.map((cell, column) => (column === 0 ? cell.padEnd(14) : cell.padStart(11))).join(''),
  );
}

const program = new Command('npm run relevance --')
  .description('Measure how well search finds the right skill.')
  .argument('<folder>', 'checkouts of the repositories in scripts/relevance/, or with queries, a library')
  .argument('[queries]', 'a JSON array of {"query", "kind", "expect": [skill names or folders]}')
  .option('--model <name>', 'also search by meaning, with this model')
  .option('--misses', 'list each query whose skill is not first')
  .addOption(formatOption('text', 'json'))
  .parse();

try {
  // npm runs a script at the package's top, wherever the paths were typed.
  const here = process.env.INIT_CWD ?? '.';
  const [folder = '', file] = program.args.map((path) => resolve(here, path));
  const options = program.opts();
  const sets = file
    ? [{ folder, queries: parseJsonFile(file, readFileSync(file), queriesSchema) }]
    : committedSets(folder);
  const model = options.model ? await openModel(options.model, here) : undefined;
  /** @type {Awaited<ReturnType<typeof measure>>} */
  const measured = [];
  for (const set of sets) measured.push(...(await measure(set, model)));

  const names = [...new Set(measured.map(({ kind }) => kind))].sort();
  const kinds = names.map((name) =>
    summarise(
      name,
      measured.filter(({ kind }) => kind === name),
    ),
  );
  const [all, results] = [summarise('all', measured), measured.filter(({ kind }) => kind !== UNTUNED)];
  const misses = results
    .filter(({ rank }) => options.misses && rank !== 1)
    .map(
      ({ query, expect, rank, winner }) =>
        `"${query}": ${expect.join(' or ')} is ${rank ?? 'absent'}; first is ${winner ?? 'nothing'}`,
    );
  if (options.format === 'json') printJson({ kinds, all, results });
  else print(printable([...tableOf([...kinds, all]), '', ...misses].join('\n').trimEnd()));
} catch (error) {
  printFailure(error);
  process.exitCode = 2;
}
