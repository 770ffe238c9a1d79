import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { openCache } from '../../cache/open-cache.ts';
import { publishedLibrary } from '../../library/published/published-library.ts';
import { SkillsiteError } from '../../model/errors.ts';
import type { Library } from '../../model/library.ts';
import type { Skill } from '../../model/skill.ts';
import { closest, printable } from '../../model/text.ts';
import { meaningFor } from '../../search/meaning/meaning.ts';
import { testsInEvals } from '../../search/routing/library-tests.ts';
import { compareResults, reportOn, type ComparedResult } from '../../search/routing/report.ts';
import { runRoutingTests, skillsByName, type RoutingTest } from '../../search/routing/route.ts';
import { parseRoutingTests, TESTS_FILE } from '../../search/routing/tests-file.ts';
import { cachedLibrary } from '../cached-library.ts';
import { examples, formatOption, libraryOption, type LibraryOption } from '../options.ts';
import { print, printJson, tell } from '../output.ts';
import { routingText } from '../routing-text.ts';

interface Options extends LibraryOption {
  format: 'text' | 'json';
  since?: string;
}

const caveat = (what: string) =>
  `This matches ${what} in names, descriptions and when_to_use. It does not predict a model's choice.`;

export function define(command: Command): void {
  command
    .description(`Check that the requests in ${TESTS_FILE} and in evals rank the right skill first.`)
    .argument('[name]', 'test only this skill')
    .argument('[request...]', 'try this request, in place of those in the files')
    .addOption(libraryOption())
    .option('--since <ref>', 'show what changed since a git ref, and fail only on what the change broke')
    .addOption(formatOption('text', 'json'))
    .addHelpText('after', `\n${caveat('words')}`)
    .addHelpText('after', examples('test', 'test --since origin/main', 'test deploy "ship this to staging"'))
    .action(test);
}

async function test(name: string | undefined, words: string[], options: Options): Promise<void> {
  const { library: folder = '.', since } = options;
  const library = await cachedLibrary(folder);
  const { skills } = publishedLibrary(library);
  const named = skillsByName(skills);
  if (name !== undefined) requireSkill(named, name);
  const request = words.join(' ').trim();
  if (words.length > 0 && !request) {
    throw new SkillsiteError('The request is empty.', 'Give the words that a user would type.');
  }
  const skillsOf = (names: string[]) => names.flatMap((each) => named.get(each) ?? []);
  const isWanted = (test: { skills: string[] }) =>
    !name || skillsOf(test.skills).some((skill) => named.get(name)?.includes(skill));

  const kept = request ? undefined : keptTests(folder, library, skills);
  const typed: RoutingTest = { skills: [name ?? ''], request, expect: 'should', file: null, required: true };
  const tests = kept?.tests.filter(isWanted) ?? [typed];
  const unreadable = kept?.unreadable.filter(isWanted) ?? [];
  for (const { message } of unreadable)
    tell(printable(`warning: ${message}\n  What could not be read was not run.`));
  if (tests.length === 0) throw noTests(folder, name, unreadable.length > 0);

  const meaning = meaningFor(library, folder);
  let results: ComparedResult[] = await runRoutingTests(skills, tests, meaning);
  let blocking = unreadable.filter(({ required }) => required);
  if (since !== undefined) {
    const earlier = await libraryAt(since, library, folder);
    const { skills: before } = publishedLibrary(earlier);
    const existed = skillsByName(before);
    results = compareResults(results, await runRoutingTests(before, tests, meaning), (each) =>
      existed.has(each),
    );
    const known = testsInEvals(earlier, before).unreadable.map(({ file }) => file);
    blocking = blocking.filter(({ file }) => !known.includes(file));
  }

  const report = reportOn(results, since !== undefined);
  const tested = new Set(tests.flatMap((test) => (test.expect === 'should' ? skillsOf(test.skills) : [])));
  const untested = skills
    .filter((skill) => !name && skill.layer === 'library' && !skill.userOnly && !tested.has(skill))
    .map((skill) => skill.name);
  if (options.format === 'json') {
    const faults = unreadable.map(({ file, message }) => ({ file, message }));
    printJson({
      version: 1,
      method: meaning ? 'hybrid' : 'lexical',
      ...report,
      untested,
      unreadable: faults,
    });
  } else
    print(
      `${routingText(report, { showsAll: Boolean(name), since, untested })}\n${caveat(meaning ? 'words and meaning' : 'words')}`,
    );
  if (blocking.length > 0) process.exitCode = 2;
  else if (report.summary.failed > 0) process.exitCode = 1;
}

function requireSkill(named: Map<string, Skill[]>, name: string): void {
  if (named.has(name)) return;
  const meant = closest(name, named.keys());
  throw new SkillsiteError(
    `The library publishes no skill named "${name}".`,
    meant
      ? `Did you mean "${meant}"?`
      : 'Give the name first, then the request. `skillsite list` shows the names.',
  );
}

function keptTests(folder: string, library: Library, skills: Skill[]) {
  const file = resolve(folder, TESTS_FILE);
  const { tests, unreadable } = testsInEvals(library, skills);
  return {
    tests: [...(existsSync(file) ? parseRoutingTests(readFileSync(file)) : []), ...tests],
    unreadable,
  };
}

function noTests(folder: string, name: string | undefined, hasUnreadable: boolean): SkillsiteError {
  const file = resolve(folder, TESTS_FILE);
  const oneRequest = `try one request with \`skillsite test ${name ?? '<name>'} "<request>"\``;
  if (hasUnreadable)
    return new SkillsiteError('No request could be read.', `Correct those files, or ${oneRequest}.`);
  if (existsSync(file))
    return new SkillsiteError(`${TESTS_FILE} has no tests of ${name}.`, `Add some, or ${oneRequest}.`);
  return new SkillsiteError(
    `${file} does not exist, and no evals or trigger files have requests for ${name ?? 'a skill'}.`,
    `Write it as {"version": 1, "tests": [{"skill": "<name>", "should": ["<request>"]}]}, or ${oneRequest}.`,
  );
}

async function libraryAt(ref: string, library: Library, folder: string): Promise<Library> {
  const { forkSource } = await import('../validate-check.ts');
  const { libraryBefore } = await import('../../validate/since.ts');
  return libraryBefore(library, await forkSource(folder, ref), openCache(folder));
}
