import { isUnspaced } from '../words.ts';
import { addTo, largestSize, topicSlug, type Candidate } from './candidate.ts';
import { ABOUT, type Evidence } from './evidence.ts';
import type { Term } from './terms.ts';

/** A topic for each term that the library repeats, such as a product's name, or "sourdough" among recipes. */
export function termTopics(evidence: Evidence[]): Candidate[] {
  const uses = new Map<string, (Term & { skill: number })[]>();
  evidence.forEach(({ terms }, skill) => terms.forEach((term) => addTo(uses, term.stem, { ...term, skill })));
  const known = evidence.filter(({ concepts }) => concepts.some(([, score]) => score >= ABOUT)).length;
  const isOtherSubject = known < evidence.length / 2;

  return [...uses.values()].flatMap((found): Candidate[] => {
    const inNames = found.filter(({ inName }) => inName).length;
    const word = commonest(found.map(({ word }) => word));
    // A word that is mostly kept out of names is seldom a subject. Names hold no Chinese, though.
    const isSubject = inNames * 2 > found.length || isOtherSubject || isUnspaced(word);
    if (!isSubject || found.length < 2 || found.length > largestSize(evidence.length)) return [];
    const name = word.charAt(0).toUpperCase() + word.slice(1);
    const derived = found.map(({ skill }) => skill);
    return [{ slug: topicSlug(word), name, source: 'term', declared: [], derived }];
  });
}

function commonest(words: string[]): string {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}
