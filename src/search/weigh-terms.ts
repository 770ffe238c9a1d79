import { remembered } from '../model/lazy.ts';
import { FIELDS, type Field, type Fields } from './fields.ts';
import { STOP_WORDS } from './stop-words.ts';
import { camelParts, runsOf, termOf, wordsOfRun } from './words.ts';

export interface Term {
  text: string;
  spellings: string[];
  /** The number of skills that have it. */
  frequency: number;
  /** Higher where fewer skills are about it. */
  rarity: number;
}

export interface WeighedTerm {
  term: Term;
  /** From 0 to 1: how much the skill is about the term. */
  strength: number;
}

/** `count` is for the skill being read; `mass` adds up the strengths in all skills. */
type Tally = Term & { count: number; mass: number };

/** BM25's k1: the weighted count at which a term has half of its full strength. */
const SATURATION = 2.5;

export const strengthOf = (count: number) => count / (count + SATURATION);

/**
 * BM25 would count each skill that has the term as one. But nearly every long body mentions "test" or
 * "deploy", and few are about it, so `mass` counts each by its strength.
 */
export const rarityOf = (mass: number, skillCount: number) => Math.log((skillCount + 1) / (mass + 0.5));

/** BM25F: each skill's terms with their strengths. */
export const weighTerms = (skills: readonly Fields[]) => termWeigher({ remembers: false })(skills);

/** A `weighTerms` that reads each `Fields` object only once. A call outdates the terms that the last one gave. */
export function termWeigher({ remembers = true } = {}): (skills: readonly Fields[]) => WeighedTerm[][] {
  const { tallies, talliesOf } = tallyBook();
  const fields = Object.keys(FIELDS) as Field[];
  function usesIn(text = ''): Tally[] {
    const uses: Tally[] = [];
    for (const run of runsOf(text)) for (const term of talliesOf(run)) uses.push(term);
    return uses;
  }
  const readUses = (skill: Fields) => fields.map((field) => usesIn(skill[field]));
  const usesByField = remembers ? remembered(readUses, new WeakMap()) : readUses;

  function weigh(skill: Fields, usualLengths: number[]): WeighedTerm[] {
    const uses = usesByField(skill);
    const seen: Tally[] = [];
    fields.forEach((field, at) => {
      const { weight, dilution } = FIELDS[field];
      const share =
        weight / (1 - dilution + (dilution * (skill[field] ?? '').length) / (usualLengths[at] ?? 1));
      for (const term of uses[at] ?? []) {
        if (term.count === 0) seen.push(term);
        term.count += share;
      }
    });
    return seen.map((term) => {
      const strength = strengthOf(term.count);
      term.count = 0;
      term.frequency++;
      term.mass += strength;
      return { term, strength };
    });
  }

  return (skills) => {
    for (const term of tallies.values()) term.frequency = term.mass = 0;
    const usualLengths = fields.map((field) => meanLength(skills.map((skill) => skill[field] ?? '')));
    const weighed = skills.map((skill) => weigh(skill, usualLengths));
    for (const term of tallies.values()) term.rarity = rarityOf(term.mass, skills.length);
    return weighed;
  };
}

/** Most runs and words are repeats, so each is folded and stemmed once. */
function tallyBook() {
  const tallies = new Map<string, Tally>();
  const ofWord = remembered((word: string) => {
    const text = termOf(word);
    const tally = tallies.get(text) ?? { text, spellings: [], frequency: 0, rarity: 0, count: 0, mass: 0 };
    tallies.set(text, tally);
    tally.spellings.push(word);
    return tally;
  });
  // Not `remembered`, which serves too many kinds of key for V8 to make this, the hottest call, quick.
  const byRun = new Map<string, Tally[]>();
  function talliesOf(run: string): Tally[] {
    const known = byRun.get(run);
    if (known) return known;
    const words = wordsOfRun(run).concat(camelParts(run));
    const found = words.filter((word) => !STOP_WORDS.has(word)).map(ofWord);
    byRun.set(run, found);
    return found;
  }
  return { tallies, talliesOf };
}

/** The `count` terms that best set a skill apart. */
export function tellingTerms(terms: readonly WeighedTerm[], count: number): WeighedTerm[] {
  if (terms.length <= count) return [...terms];
  // Plain numbers sort far quicker than objects, so the cut-off is found first.
  const worths = new Float64Array(terms.length);
  terms.forEach(({ term, strength }, at) => (worths[at] = strength * term.rarity));
  const least = worths.toSorted()[terms.length - count] ?? 0;
  const above = terms.filter((_, at) => (worths[at] ?? 0) > least);
  return above.concat(terms.filter((_, at) => worths[at] === least)).slice(0, count);
}

function meanLength(texts: string[]): number {
  const present = texts.filter(Boolean);
  return present.reduce((sum, text) => sum + text.length, 0) / present.length || 1;
}
