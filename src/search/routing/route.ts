import { once } from '../../model/lazy.ts';
import { uniqueNamer } from '../../model/plugin.ts';
import type { Skill } from '../../model/skill.ts';
import { closest, plural } from '../../model/text.ts';
import { catalogIndex } from '../build-index.ts';
import type { Meaning } from '../meaning/meaning.ts';
import { createRanker, RELATED, searchByMeaning, type SearchHit } from '../ranker.ts';
import { STOP_WORDS } from '../stop-words.ts';
import { EVERYDAY_WORDS } from '../vocabulary/everyday-words.ts';
import { termsOf } from '../words.ts';
import { triggerFinder } from './triggers.ts';

export interface RoutingTest {
  /** Any of these may answer. There are several for a plugin's case, and none for `none`. */
  skills: string[];
  request: string;
  expect: 'should' | 'shouldNot' | 'none';
  /** Null for a request on the command line. */
  file: string | null;
  /** It was written as a routing test, so a miss fails the run. */
  required: boolean;
}

export interface RoutingResult extends Omit<RoutingTest, 'skills'> {
  skill: string | null;
  passed: boolean;
  /** The skill that ranked first; null when none matched. */
  winner: string | null;
  /** The tested skill's place, from 1; null when it did not match. */
  rank: number | null;
  /** The first few skills. */
  ranking: { name: string; score: number }[];
  /** On a miss, the skill that beat or tied with the tested one, and its words that drew the request. */
  rival: string | null;
  words: string[];
  /** What went wrong and what to do about it; both null on a pass. */
  message: string | null;
  hint: string | null;
}

const RANKING_LENGTH = 3;
const MOST_WORDS = 5;

/** The skills that each name can mean, as a test may write it: bare, as `plugin:name`, or as a path. */
export function skillsByName(skills: readonly Skill[]): Map<string, Skill[]> {
  const uniqueName = uniqueNamer(skills);
  const named = new Map<string, Skill[]>();
  for (const skill of skills) {
    const names = [
      skill.name,
      uniqueName(skill),
      ...skill.plugins.map((plugin) => `${plugin}:${skill.name}`),
    ];
    for (const name of new Set(names)) named.set(name, [...(named.get(name) ?? []), skill]);
  }
  return named;
}

/** Ranks each request on what an agent shows a model, among the skills that it offers. */
export async function runRoutingTests(
  skills: readonly Skill[],
  tests: readonly RoutingTest[],
  meaning?: Meaning,
): Promise<RoutingResult[]> {
  const offered = skills.filter((skill) => !skill.userOnly);
  const index = catalogIndex(offered);
  const ranker = createRanker(index);
  const closenessTo = await meaning?.(offered);
  const uniqueName = uniqueNamer(skills);
  const labels = new Map(skills.map((skill) => [skill.slug, uniqueName(skill)]));
  const labelOf = ({ slug, name }: SearchHit) => labels.get(slug) ?? name;
  const named = skillsByName(skills);
  const triggeredBy = triggerFinder(index.skills);

  async function run({ skills: names, ...test }: RoutingTest): Promise<RoutingResult> {
    const { request, expect } = test;
    const favoured = triggeredBy(request);
    const hits = await searchByMeaning(ranker, closenessTo, request, {
      limit: Infinity,
      favoured,
      explains: true,
    });
    const closeness = expect === 'should' ? undefined : await closenessTo?.(request);
    const tested = names.flatMap((name) => named.get(name) ?? []);
    const isTested = (hit: SearchHit) => tested.some(({ slug }) => slug === hit.slug);
    const [first] = hits;
    const own = hits.find(isTested);
    const other = hits.find((hit) => (names.length > 1 ? !isTested(hit) : hit !== own));
    const name = names.length > 1 && own ? labelOf(own) : (names[0] ?? null);
    const rank = own ? hits.indexOf(own) + 1 : null;
    // The alphabet orders a tie, so a tie passes neither kind of test.
    const isTied = own !== undefined && own.score === first?.score && own.score === other?.score;
    const isFit = (hit: SearchHit) =>
      favoured.has(hit.slug) ||
      fits(hit, request) ||
      (closeness?.[offered.findIndex(({ slug }) => slug === hit.slug)] ?? 0) >= RELATED * 1.5;
    const drawing = (hit: SearchHit) => wordsThatFavour(hit, hit === own ? undefined : own);

    function fault(): { message: string; hint: string; rival?: SearchHit } | undefined {
      if (name === null) {
        if (!first || !isFit(first)) return undefined;
        return { message: `${labelOf(first)} fits the request.`, hint: narrowHint(first, drawing(first)) };
      }
      if (tested.length === 0) {
        const meant = closest(name, named.keys());
        return {
          message: `The library publishes no skill named ${name}.`,
          hint: meant ? `Did you mean ${meant}?` : 'Correct the name, or remove the test.',
        };
      }
      if (expect === 'shouldNot' && !(own && (rank === 1 || isTied) && isFit(own))) return undefined;
      if (isTied) {
        const hint = 'Make their descriptions say how they differ.';
        return { message: `${name} ties with ${labelOf(other)}.`, hint, rival: other };
      }
      if (expect === 'shouldNot' && own)
        return { message: `${name} won, and should not have.`, hint: narrowHint(own, drawing(own)) };
      if (rank === 1) return undefined;
      if (tested.every(({ userOnly }) => userOnly)) {
        return {
          message: `${name} is user-only, so a model is never offered it.`,
          hint: 'Remove disable-model-invocation from the skill, or remove the test.',
        };
      }
      const addWords = `Use the words of this request in the description of ${name}.`;
      if (!first) return { message: 'No skill matches.', hint: addWords };
      const place = rank ? `is number ${rank} of ${plural(hits.length, 'match', 'matches')}` : 'is no match';
      const message = `${labelOf(first)} won; ${name} ${place}.`;
      const words = drawing(first);
      if (favoured.has(first.slug) && !favoured.has(own?.slug ?? '')) {
        const hint = `The request holds a phrase that ${labelOf(first)} has, and that a description quotes as a trigger. Narrow the trigger, or quote a longer one in ${name}.`;
        return { message, hint, rival: first };
      }
      if (words.length === 0) return { message, hint: addWords, rival: first };
      const hint = words.every((word) => own?.shares?.has(word))
        ? `Both match ${listed(words)}. Make their descriptions say how they differ.`
        : `${labelOf(first)} leads by ${listed(words)}. Use those words in the description of ${name} if they fit it, or narrow the other.`;
      return { message, hint, rival: first };
    }

    const { message = null, hint = null, rival } = fault() ?? {};
    return {
      skill: name,
      ...test,
      passed: message === null,
      winner: first?.name ?? null,
      rank,
      ranking: hits.slice(0, RANKING_LENGTH).map(({ name, score }) => ({ name, score })),
      rival: rival ? labelOf(rival) : null,
      words: rival ? drawing(rival) : [],
      message,
      hint,
    };
  }

  const results = [];
  for (const test of tests) results.push(await run(test));
  return results;
}

/** The request's words that do most to put `hit` ahead of `other`. In a tie, those that they share. */
function wordsThatFavour(hit: SearchHit, other: SearchHit | undefined): string[] {
  const leads = Array.from(hit.shares ?? [], ([word, share]) => ({
    word,
    lead: share - (other?.shares?.get(word) ?? 0),
  }))
    .filter(({ word }) => !STOP_WORDS.has(word))
    .sort((left, right) => right.lead - left.lead);
  const least = (leads[0]?.lead ?? 0) / 3;
  return leads.flatMap(({ word, lead }) => (lead >= least ? word : [])).slice(0, MOST_WORDS);
}

export const listed = (words: string[]) => words.map((word) => `"${word}"`).join(', ');

const narrowHint = ({ name }: SearchHit, words: string[]) =>
  words.length > 0
    ? `It matches by ${listed(words)}. Narrow the description of ${name}, or give those words to the skill that should answer.`
    : `Narrow the description of ${name}.`;

const everydayTerms = once(() => new Set(termsOf(EVERYDAY_WORDS)));

/** Some skill is first for nearly any request. One chance word in a sentence does not make it an answer. */
function fits({ name, shares }: SearchHit, request: string): boolean {
  const telling = (text: string) => new Set(termsOf(text).filter((term) => !everydayTerms().has(term)));
  const [asked, matched] = [telling(request), telling([...(shares?.keys() ?? [])].join(' '))];
  if (termsOf(name).some((term) => matched.has(term))) return true;
  return matched.size > 1 || matched.size * 2 >= asked.size;
}
