import { compareText } from '../../model/text.ts';
import type { RoutingResult } from './route.ts';

export interface Competition {
  skill: string;
  rival: string;
  /** How many of the skill's requests the rival took. */
  requests: number;
  /** The rival's words that drew them, the most frequent first. */
  words: string[];
}

const MOST_WORDS = 5;

/** The pairs of skills that the misses show to compete, the worst first. */
export function competitionsIn(results: readonly RoutingResult[]): Competition[] {
  const pairs = new Map<string, Competition>();
  for (const { skill, rival, words } of results) {
    if (skill === null || rival === null) continue;
    const pair = pairs.get(`${skill}\n${rival}`) ?? { skill, rival, requests: 0, words: [] };
    pairs.set(`${skill}\n${rival}`, pair);
    pair.requests++;
    pair.words.push(...words);
  }
  return [...pairs.values()]
    .map((pair) => ({ ...pair, words: mostFrequent(pair.words) }))
    .sort((left, right) => right.requests - left.requests || compareText(left.skill, right.skill));
}

function mostFrequent(words: string[]): string[] {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts]
    .sort(([, left], [, right]) => right - left)
    .slice(0, MOST_WORDS)
    .map(([word]) => word);
}
