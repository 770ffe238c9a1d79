import { compareText } from '../model/text.ts';
import { typosBetween } from './edit-distance.ts';
import { readQuery, type Reading } from './read-query.ts';
import { NEED_MARK, type IndexedSkill, type SearchIndex } from './search-index.ts';
import { readLexicon } from './lexicon.ts';
import { camelParts, fold, runsOf, termOf, termsOf, wordsOf, wordsOfRun } from './words.ts';

export interface SearchHit extends IndexedSkill {
  /** Higher is better. Scores compare only within one search. */
  score: number;
  /** The words of the name and description that matched, in lower case, for `highlight`. */
  words: string[];
  /** Set by `explains`: what each word of the query scored. */
  shares?: Map<string, number>;
}

export interface SearchOptions {
  /** 20 unless it is given. */
  limit?: number;
  /** From a model: for each skill of the index, how near it is to the query in meaning, as a cosine. */
  closeness?: readonly number[] | undefined;
  /** The slugs of skills that rank above the others, unless the query is another's name. */
  favoured?: ReadonlySet<string>;
  explains?: boolean;
}

export interface Ranker {
  /** The best hits first. */
  search(query: string, options?: SearchOptions): SearchHit[];
}

const QUERY_LENGTH = 1000;
/** A skill that scores less than this share of the best is left out. */
const WEAKEST = 0.2;
/** What a query gains a skill by having every word of its name. */
const WHOLE_NAME = 0.3;
/** The share of its score that a deprecated skill keeps. Its exact name still finds it first. */
const DEPRECATED = 0.4;
/** The share of the best score that a favoured skill gains, which beats any words and the start of a name. */
const FAVOURED = 1.6;
/** What a whole unit of closeness adds to a score. */
const MEANING = 22;
/** Unrelated texts are about this close. */
const UNRELATED = 0.05;
/** A skill that has none of the query's words must be this close. */
export const RELATED = 0.25;

export function createRanker(index: SearchIndex): Ranker {
  const lexicon = readLexicon(index);
  const names = index.skills.map(({ name }) => runsOf(name).map(fold).join(''));
  const nameTerms: string[][] = [];

  /** Each word of the query scores once for a skill, by the reading that suits the skill best. */
  function match(readings: Reading[]) {
    const matches = new Map<number, { scores: number[]; terms: Set<string> }>();
    for (const { places, typed, terms, worth } of readings) {
      const isNeed = terms[0]?.startsWith(NEED_MARK);
      const lists = terms.map(lexicon.strengths);
      for (const skill of lists[0]?.keys() ?? []) {
        const strength = Math.min(...lists.map((list) => list.get(skill) ?? 0));
        if (strength === 0 || (isNeed && ` ${index.disclaimed[skill]} `.includes(` ${typed} `))) continue;
        const found = matches.get(skill) ?? { scores: [], terms: new Set() };
        matches.set(skill, found);
        for (const place of places) {
          found.scores[place] = Math.max(found.scores[place] ?? 0, (worth * strength) / places.length);
        }
        for (const term of terms) found.terms.add(term);
      }
    }
    return matches;
  }

  function search(
    query: string,
    { limit = 20, closeness = [], favoured, explains }: SearchOptions = {},
  ): SearchHit[] {
    const text = query.trim().slice(0, QUERY_LENGTH);
    const words = wordsOf(text);
    const matches = match(readQuery(words, lexicon));
    const scored = index.skills.map((skill, at) => {
      const { scores = [], terms = new Set<string>() } = matches.get(at) ?? {};
      let score = scores.reduce((sum, part) => sum + part, 0);
      if (score > 0) {
        const own = (nameTerms[at] ??= termsOf(skill.name));
        const covered = own.filter((term) => terms.has(term)).length / (own.length || 1);
        score *= 1 + WHOLE_NAME * covered * covered;
      }
      const close = closeness[at] ?? 0;
      if (score > 0 || close >= RELATED) score += MEANING * Math.max(0, close - UNRELATED);
      return { skill, score: score * (skill.deprecated ? DEPRECATED : 1), scores, terms };
    });

    const typed = runsOf(text).map(fold).join('');
    const top = scored.reduce((most, { score }) => Math.max(most, score), 0) || 1;
    scored.forEach((entry, at) => {
      const isNamed = [entry.skill.name, entry.skill.label].includes(text);
      const likeness = isNamed ? 3 : nameLikeness(typed, names[at] ?? '');
      entry.score += top * Math.max(likeness, favoured?.has(entry.skill.slug) ? FAVOURED : 0);
    });

    return scored
      .filter(({ score }) => score >= top * WEAKEST)
      .sort((left, right) => right.score - left.score || compareText(left.skill.slug, right.skill.slug))
      .slice(0, limit)
      .map(({ skill, score, scores, terms }) => ({
        ...skill,
        score: Math.round(score * 1000) / 1000,
        words: wordsWith(terms, `${skill.label ?? skill.name} ${skill.description}`),
        ...(explains && { shares: new Map(scores.flatMap((share, at) => [[words[at] ?? '', share]])) }),
      }));
  }

  return { search };
}

/** The share of the best score that a skill gains when the query is its name, or nearly. */
function nameLikeness(typed: string, name: string): number {
  if (!typed) return 0;
  if (typed === name) return 2;
  if (name.startsWith(typed)) return WEAKEST + (0.3 * typed.length) / name.length;
  return typed.length >= 6 && typosBetween(typed, name, 1) <= 1 ? 0.5 : 0;
}

function wordsWith(terms: Set<string>, text: string): string[] {
  const matches = (word: string) => terms.has(termOf(word));
  const words = runsOf(text).flatMap((run) =>
    camelParts(run).some(matches) ? [fold(run)] : wordsOfRun(run).filter(matches),
  );
  return [...new Set(words)];
}

/** Gives, for each skill of an index, how near it is to the query in meaning. */
export type Closeness = (query: string) => Promise<number[]>;

/** A model misreads a keyword or a begun word, so it is asked only about a phrase, or where words give no `hits`. */
export function needsMeaning(query: string, hits: readonly SearchHit[]): boolean {
  const { length } = wordsOf(query);
  return length > 2 || (length > 0 && hits.length === 0);
}

export async function searchByMeaning(
  ranker: Ranker,
  closenessTo: Closeness | undefined,
  query: string,
  options?: SearchOptions,
): Promise<SearchHit[]> {
  const hits = ranker.search(query, options);
  if (!closenessTo || !needsMeaning(query, hits)) return hits;
  return ranker.search(query, { ...options, closeness: await closenessTo(query.trim()) });
}
