import { FIELDS, type Field, type Fields } from './fields.ts';
import { rarity } from './search-index.ts';
import { STOP_WORDS } from './stop-words.ts';
import { camelParts, runsOf, termOf, wordsOfRun } from './words.ts';

export interface Term {
  text: string;
  /** The number of skills that have it. */
  frequency: number;
  rarity: number;
  spellings: Set<string>;
}

export interface WeighedTerm {
  term: Term;
  /** From 0 to 1: how much the skill is about the term. */
  strength: number;
}

/** BM25's k1: the weighted count at which a term has half of its full strength. */
const SATURATION = 2;

/** BM25F: each skill's terms with their strengths. */
export function weighTerms(skills: readonly Fields[]): WeighedTerm[][] {
  const terms = new Map<string, Term>();
  const termsOfRun = new Map<string, Term[]>();

  function termFor(word: string): Term {
    const text = termOf(word);
    const term = terms.get(text) ?? { text, frequency: 0, rarity: 0, spellings: new Set() };
    terms.set(text, term);
    term.spellings.add(word);
    return term;
  }

  // Most runs are repeats, so each is folded and stemmed once.
  function lookUp(run: string): Term[] {
    let found = termsOfRun.get(run);
    if (!found) {
      found = [...wordsOfRun(run), ...camelParts(run)].filter((word) => !STOP_WORDS.has(word)).map(termFor);
      termsOfRun.set(run, found);
    }
    return found;
  }

  const fields = Object.keys(FIELDS) as Field[];
  const usualLengths = fields.map((field) => meanLength(skills.map((skill) => skill[field] ?? '')));
  const weighed = skills.map((skill) => {
    const counts = new Map<Term, number>();
    fields.forEach((field, at) => {
      const text = skill[field] ?? '';
      const { weight, dilution } = FIELDS[field];
      const share = weight / (1 - dilution + (dilution * text.length) / (usualLengths[at] ?? 1));
      for (const run of runsOf(text)) {
        for (const term of lookUp(run)) counts.set(term, (counts.get(term) ?? 0) + share);
      }
    });
    return Array.from(counts, ([term, count]) => {
      term.frequency++;
      return { term, strength: count / (count + SATURATION) };
    });
  });
  for (const term of terms.values()) term.rarity = rarity(term.frequency, skills.length);
  return weighed;
}

/** The `count` terms that best set a skill apart. */
export function tellingTerms(terms: readonly WeighedTerm[], count: number): WeighedTerm[] {
  const worth = ({ term, strength }: WeighedTerm) => strength * term.rarity;
  return terms.toSorted((left, right) => worth(right) - worth(left)).slice(0, count);
}

function meanLength(texts: string[]): number {
  const present = texts.filter(Boolean);
  return present.reduce((sum, text) => sum + text.length, 0) / present.length || 1;
}
