/** What a list of hits shows of a skill. */
export interface IndexedSkill {
  slug: string;
  name: string;
  /** One line, cut short where it is long. */
  description: string;
}

/** Plain JSON. Only the `createRanker` of the same release reads it. */
export interface SearchIndex {
  skills: IndexedSkill[];
  /** Sorted and joined by spaces, which parses and compresses better than an array. */
  terms: string;
  /** For each term, the number of skills that have it, kept or not. */
  frequencies: number[];
  /** For each term, its skills in order: `LEVELS` times the gap from the one before, plus a level. */
  postings: number[][];
  /** Words as they are spelled, for prefixes and typos, where that is not a term itself. Sorted and joined. */
  spellings: string;
}

/** How much a term says of a skill is stored as one of this many levels. */
export const LEVELS = 32;

/** `strengths` maps each skill's place in the index, in ascending order, to a number from 0 to 1. */
export function encodePostings(strengths: Iterable<[skill: number, strength: number]>): number[] {
  let previous = 0;
  return Array.from(strengths, ([skill, strength]) => {
    const gap = skill - previous;
    previous = skill;
    return gap * LEVELS + Math.min(LEVELS - 1, Math.floor(strength * LEVELS));
  });
}

export function decodePostings(postings: readonly number[]): Map<number, number> {
  const strengths = new Map<number, number>();
  let skill = 0;
  for (const posting of postings) {
    skill += Math.floor(posting / LEVELS);
    strengths.set(skill, ((posting % LEVELS) + 0.5) / LEVELS);
  }
  return strengths;
}

/** BM25's inverse document frequency, rounded because engines differ in the last digit of a logarithm. */
export function rarity(frequency: number, skillCount: number): number {
  return Math.round(1000 * Math.log(1 + (skillCount - frequency + 0.5) / (frequency + 0.5))) / 1000;
}
