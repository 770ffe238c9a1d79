import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { SkillsiteError } from '../../model/errors.ts';
import type { Skill } from '../../model/skill.ts';
import { closest, plural, printable } from '../../model/text.ts';
import { publishedLibrary } from '../../library/published/published-library.ts';
import { parseRoutingTests, TESTS_FILE, type RoutingTest } from '../../search/routing-file.ts';
import { runRoutingTests, type RoutingResult } from '../../search/routing.ts';
import { cachedLibrary } from '../cached-library.ts';
import { examples, formatOption, libraryOption, type LibraryOption } from '../options.ts';
import { colorsFor, print, printJson } from '../output.ts';

interface Options extends LibraryOption {
  format: 'text' | 'json';
}

const CAVEAT =
  "This matches words in names, descriptions and when_to_use. It does not predict a model's choice.";

export function define(command: Command): void {
  command
    .description(`Check that sample requests rank the right skill first, as ${TESTS_FILE} lists them.`)
    .argument('[name]', 'test only this skill')
    .argument('[request...]', 'try this request, in place of those in the file')
    .addOption(libraryOption())
    .addOption(formatOption('text', 'json'))
    .addHelpText('after', `\n${CAVEAT}`)
    .addHelpText('after', examples('test', 'test deploy', 'test deploy "ship this to staging"'))
    .action(test);
}

async function test(name: string | undefined, words: string[], options: Options): Promise<void> {
  const folder = options.library ?? '.';
  const { skills } = publishedLibrary(await cachedLibrary(folder));
  if (name !== undefined) requireSkill(skills, name);
  const request = words.join(' ').trim();
  if (words.length > 0 && !request) {
    throw new SkillsiteError('The request is empty.', 'Give the words that a user would type.');
  }
  const tests =
    name && request ? [{ skill: name, should: [request], shouldNot: [] }] : readTests(folder, name);

  const results = runRoutingTests(skills, tests);
  const missed = results.filter((result) => !result.passed).length;
  const summary = { requests: results.length, passed: results.length - missed, missed };
  const tested = new Set(tests.filter(({ should }) => should.length > 0).map(({ skill }) => skill));
  const untested = skills
    .filter((skill) => !name && skill.layer === 'library' && !skill.userOnly && !tested.has(skill.name))
    .map((skill) => skill.name);

  if (options.format === 'json') printJson({ version: 1, method: 'lexical', summary, results, untested });
  else {
    const shown = results.filter((result) => name || !result.passed);
    const totals = `${plural(results.length, 'request')}: ${summary.passed} passed, ${missed} missed.`;
    const ending = [totals, ...describeUntested(untested), CAVEAT].join('\n');
    print([...shown.map(describe), ending].join('\n\n'));
  }
  if (missed > 0) process.exitCode = 1;
}

function requireSkill(skills: Skill[], name: string): void {
  const names = skills.map((skill) => skill.name);
  if (names.includes(name)) return;
  const meant = closest(name, names);
  throw new SkillsiteError(
    `The library publishes no skill named "${name}".`,
    meant
      ? `Did you mean "${meant}"?`
      : 'Give the name first, then the request. `skillsite list` shows the names.',
  );
}

function readTests(folder: string, name: string | undefined): RoutingTest[] {
  const file = resolve(folder, TESTS_FILE);
  const oneRequest = `try one request with \`skillsite test ${name ?? '<name>'} "<request>"\``;
  if (!existsSync(file)) {
    throw new SkillsiteError(
      `${file} does not exist.`,
      `Write it as {"version": 1, "tests": [{"skill": "<name>", "should": ["<request>"]}]}, or ${oneRequest}.`,
    );
  }
  const tests = parseRoutingTests(readFileSync(file)).filter(({ skill }) => !name || skill === name);
  if (tests.length > 0) return tests;
  throw new SkillsiteError(`${TESTS_FILE} has no tests of ${name}.`, `Add some, or ${oneRequest}.`);
}

function describe({ skill, request, expect, passed, ranking, message, hint }: RoutingResult): string {
  const colors = colorsFor(process.stdout);
  const claim = `${skill} ${expect === 'should' ? 'should' : 'should not'} answer ${JSON.stringify(request)}`;
  const scores = ranking.map(({ name, score }) => `${name} ${score.toFixed(2)}`).join(', ');
  const details = [message, scores && `Scores: ${scores}`, hint].flatMap((line) => (line ? `  ${line}` : []));
  return `${passed ? colors.green('pass') : colors.red('miss')} ${printable([claim, ...details].join('\n'))}`;
}

function describeUntested(names: string[]): string[] {
  if (names.length === 0) return [];
  const listed = names.slice(0, 5).join(', ') + (names.length > 5 ? ', …' : '');
  return [printable(`${plural(names.length, 'skill has', 'skills have')} no request to answer: ${listed}`)];
}
