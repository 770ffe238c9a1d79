import type { Lexicon } from './lexicon.ts';
import type { Reading } from './read-query.ts';
import type { SearchIndex } from './search-index.ts';

/** From this strength a skill is made for a technology, as when its name or description has it. */
const MADE_FOR = 0.5;
/** What is left of the score of a skill for C#, when the request names Python. */
const RIVAL = 0.55;
/** The same, when the request names no language. */
const UNASKED = 0.85;

/** By the place of each skill that is made for another technology than the query's, what its score is scaled by. */
export function technologyFit(
  families: SearchIndex['families'],
  readings: Reading[],
  lexicon: Lexicon,
): Map<number, number> {
  const named = new Set(readings.flatMap(({ terms }) => terms));
  const fit = new Map<number, number>();
  for (const family of families) {
    const asked = family.filter((term) => named.has(term));
    const suited = new Set(asked.flatMap((term) => [...lexicon.strengths(term).keys()]));
    for (const term of family) {
      for (const [skill, strength] of lexicon.strengths(term)) {
        if (strength < MADE_FOR || suited.has(skill)) continue;
        fit.set(skill, Math.min(fit.get(skill) ?? 1, asked.length > 0 ? RIVAL : UNASKED));
      }
    }
  }
  return fit;
}
