import { compareText } from '../model/text.ts';
import { typosBetween } from './edit-distance.ts';
import { readQuery, type Reading } from './read-query.ts';
import { CONCEPT_MARK, type IndexedSkill, type SearchIndex } from './search-index.ts';
import { readLexicon } from './lexicon.ts';
import { technologyFit } from './technologies.ts';
import { camelParts, fold, runsOf, termOf, termsOf, wordsOf, wordsOfRun } from './words.ts';

export interface SearchHit extends IndexedSkill {
  /** Higher is better. Scores compare only within one search. */
  score: number;
  /** The words of the name and description that matched, in lower case, for `highlight`. */
  words: string[];
}

export interface Ranker {
  /** The best hits first, 20 unless `limit` says otherwise. */
  search(query: string, options?: { limit?: number }): SearchHit[];
}

const QUERY_LENGTH = 1000;
/** A skill that scores less than this share of the best is left out. */
const WEAKEST = 0.2;
/** What a query gains a skill by having every word of its name. */
const WHOLE_NAME = 0.3;
/** The share of its score that a deprecated skill keeps. Its exact name still finds it first. */
const DEPRECATED = 0.4;

export function createRanker(index: SearchIndex): Ranker {
  const lexicon = readLexicon(index);
  const names = index.skills.map(({ name }) => runsOf(name).map(fold).join(''));
  const nameTerms: string[][] = [];

  /** Each word of the query scores once for a skill, by the reading that suits the skill best. */
  function match(readings: Reading[]) {
    const matches = new Map<number, { scores: number[]; terms: Set<string> }>();
    for (const { places, typed, terms, worth } of readings) {
      const isConcept = terms[0]?.startsWith(CONCEPT_MARK);
      const lists = terms.map(lexicon.strengths);
      for (const skill of lists[0]?.keys() ?? []) {
        const strength = Math.min(...lists.map((list) => list.get(skill) ?? 0));
        if (strength === 0 || (isConcept && ` ${index.disclaimed[skill]} `.includes(` ${typed} `))) continue;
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

  function search(query: string, { limit = 20 } = {}): SearchHit[] {
    const text = query.trim().slice(0, QUERY_LENGTH);
    const readings = readQuery(wordsOf(text), lexicon);
    const matches = match(readings);
    const fit = technologyFit(index.families, readings, lexicon);
    const scored = index.skills.map((skill, at) => {
      const { scores = [], terms = new Set<string>() } = matches.get(at) ?? {};
      let score = scores.reduce((sum, part) => sum + part, 0) * (fit.get(at) ?? 1);
      if (score > 0) {
        const own = (nameTerms[at] ??= termsOf(skill.name));
        const covered = own.filter((term) => terms.has(term)).length / (own.length || 1);
        score *= (1 + WHOLE_NAME * covered * covered) * (skill.deprecated ? DEPRECATED : 1);
      }
      return { skill, score, terms };
    });

    const typed = runsOf(text).map(fold).join('');
    const top = scored.reduce((most, { score }) => Math.max(most, score), 0) || 1;
    scored.forEach((entry, at) => {
      entry.score +=
        top *
        ([entry.skill.name, entry.skill.label].includes(text) ? 3 : nameLikeness(typed, names[at] ?? ''));
    });

    return scored
      .filter(({ score }) => score >= top * WEAKEST)
      .sort((left, right) => right.score - left.score || compareText(left.skill.slug, right.skill.slug))
      .slice(0, limit)
      .map(({ skill, score, terms }) => ({
        ...skill,
        score: Math.round(score * 1000) / 1000,
        words: wordsWith(terms, `${skill.label ?? skill.name} ${skill.description}`),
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
