// The report of `test`, for a terminal.
import { plural, printable, truncate } from '../model/text.ts';
import { fails, type ComparedResult, type RoutingReport } from '../search/routing/report.ts';
import { listed } from '../search/routing/route.ts';
import { TESTS_FILE } from '../search/routing/tests-file.ts';
import { colorsFor } from './output.ts';

const REQUEST_LENGTH = 200;
const MOST_NOTES = 10;
const MOST_PAIRS = 10;

interface Options {
  /** Lists every result, as for one skill. */
  showsAll: boolean;
  since: string | undefined;
  untested: string[];
}

export function routingText(
  { summary, results, competing }: RoutingReport,
  { showsAll, since, untested }: Options,
) {
  const notable = results.filter(({ passed, change }) => (since ? change : !passed));
  const notes = notable.filter(({ required }) => !required);
  const left = showsAll ? [] : notes.slice(MOST_NOTES);
  const shown = showsAll
    ? results
    : [...notes.slice(0, MOST_NOTES), ...notable.filter(({ required }) => required)];

  const pairs = competing
    .slice(0, MOST_PAIRS)
    .map(
      ({ skill, rival, requests, words }) =>
        `  ${skill} loses ${plural(requests, 'request')} to ${rival}${words.length > 0 ? `, by ${listed(words)}` : ''}`,
    );
  if (competing.length > MOST_PAIRS)
    pairs.push(`  ${plural(competing.length - MOST_PAIRS, 'more pair')} in --format json`);

  const tolerated = results.filter(({ passed, required }) => !passed && !required).length;
  const ending = [
    `${plural(summary.requests, 'request')}: ${summary.passed} passed, ${summary.missed} missed.`,
    since &&
      `Since ${since}: ${summary.fixed} fixed, ${summary.broken} broken. Only a broken routing test fails the run.`,
    tolerated > 0 &&
      `${plural(tolerated, 'miss is', 'misses are')} on prompts that were not written to test this library's routing, which do not fail the run.`,
    left.length > 0 &&
      `${left.length} of their results are not shown. Give a skill's name, or --format json.`,
    untested.length > 0 &&
      `${plural(untested.length, 'skill has', 'skills have')} no request to answer: ${untested.slice(0, 5).join(', ')}${untested.length > 5 ? ', …' : ''}`,
  ].filter(Boolean);

  const closing = [pairs.length > 0 && ['Skills that compete:', ...pairs].join('\n'), ending.join('\n')];
  return [...shown.map(describe), ...closing.flatMap((text) => (text ? printable(text) : []))].join('\n\n');
}

function describe(result: ComparedResult): string {
  const { skill, request, expect, file, passed, required, change, ranking, message, hint } = result;
  const colors = colorsFor(process.stdout);
  const claim = `${skill ?? 'no skill'} ${expect === 'shouldNot' ? 'should not' : 'should'} answer`;
  const scores = ranking.map(({ name, score }) => `${name} ${score.toFixed(2)}`).join(', ');
  const origin = file !== null && file !== TESTS_FILE && `From ${file}`;
  const details = [origin, message, scores && `Scores: ${scores}`, hint].flatMap((line) =>
    line ? `  ${line}` : [],
  );
  const word = change ?? (passed ? 'pass' : required ? 'miss' : 'note');
  const color = passed ? colors.green : fails(result) ? colors.red : colors.yellow;
  const heading = `${claim} ${JSON.stringify(truncate(request, REQUEST_LENGTH))}`;
  return `${color(word)} ${printable([heading, ...details].join('\n'))}`;
}
