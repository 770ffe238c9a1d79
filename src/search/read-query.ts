import { ABBREVIATIONS } from './abbreviations.ts';
import { STOP_WORDS } from './stop-words.ts';
import { SYNONYMS } from './synonyms.ts';
import type { Vocabulary } from './vocabulary.ts';
import { isUnspaced, termOf, termsOf, wordsOf } from './words.ts';

/** One thing that some of the query's words may mean. */
export interface Reading {
  /** The places of those words in the query. */
  places: number[];
  /** A skill must have all of these. */
  terms: string[];
  /** What a skill that is wholly about the terms scores. */
  worth: number;
}

/** How far each kind of reading is trusted, where the word as typed is 1. */
export const TRUST = {
  abbreviation: 0.9,
  compound: 0.9,
  completion: 0.85,
  /** Of a word that the library also has as typed. */
  longerWord: 0.4,
  synonym: 0.5,
  /** For each slip. */
  typo: 0.8,
  /** A lone character of a script without spaces. */
  character: 0.4,
};

const MOST_COMPLETIONS = 30;
const LONGEST_PHRASE = 4;

const keyOf = (words: string[]) => words.map(termOf).join(' ');
let phrases: Map<string, { terms: string[]; trust: number }[]> | undefined;

function equivalentsOf(words: string[]) {
  if (!phrases) {
    phrases = new Map();
    for (const [list, trust] of [
      [ABBREVIATIONS, TRUST.abbreviation],
      [SYNONYMS, TRUST.synonym],
    ] as const) {
      for (const group of list.split(';').map((line) => line.split(','))) {
        const members = group.map((phrase) => ({
          key: keyOf(wordsOf(phrase)),
          terms: termsOf(phrase),
          trust,
        }));
        for (const member of members) {
          const others = members.filter(({ key }) => key !== member.key);
          phrases.set(member.key, [...(phrases.get(member.key) ?? []), ...others]);
        }
      }
    }
  }
  return phrases.get(keyOf(words)) ?? [];
}

/** Every reading of a query's folded `words`. The last may be only begun. */
export function readQuery(words: string[], vocabulary: Vocabulary): Reading[] {
  const readings: Reading[] = [];
  const isKnown = (term: string) => vocabulary.frequency(term) > 0;
  const rarityOf = (terms: string[]) => Math.max(...terms.map(vocabulary.rarity));
  const onlyStopWords = words.every((word) => STOP_WORDS.has(word));
  // A repeated word counts once.
  const stems = words.map(termOf);
  const placeOf = (at: number) => stems.indexOf(stems[at] ?? '');

  function add(places: number[], terms: string[], trust: number, ceiling = Infinity): void {
    if (terms.length === 0 || !terms.every(isKnown)) return;
    const worth = trust * Math.min(ceiling, rarityOf(terms)) * (places.length > 1 ? 1.5 : 1);
    readings.push({ places: places.map(placeOf), terms, worth });
  }

  /** A rare guess is worth no more than the likeliest one. */
  function addGuesses(at: number, guesses: { word: string; trust: number }[], typed: string): void {
    const terms = guesses
      .map(({ word, trust }) => ({ term: isKnown(word) ? word : termOf(word), trust }))
      .map((guess) => ({ ...guess, frequency: vocabulary.frequency(guess.term) }))
      .sort((left, right) => right.trust - left.trust || right.frequency - left.frequency)
      .slice(0, MOST_COMPLETIONS);
    const ceiling = Math.min(vocabulary.rarity(typed), vocabulary.rarity(terms[0]?.term ?? typed));
    for (const { term, trust } of terms) add([at], [term], trust, ceiling);
  }

  words.forEach((word, at) => {
    const term = termOf(word);
    if (isUnspaced(word)) {
      if (!STOP_WORDS.has(word)) add([at], [term], Array.from(word).length > 1 ? 1 : TRUST.character);
      return;
    }
    const isLast = at === words.length - 1;
    const isStopWord = STOP_WORDS.has(word);

    for (let end = at + 1; end <= Math.min(words.length, at + LONGEST_PHRASE); end++) {
      const phrase = words.slice(at, end);
      const places = phrase.map((_, offset) => at + offset);
      const ceiling = rarityOf(stems.slice(at, end));
      for (const { terms, trust } of equivalentsOf(phrase)) {
        add(places, terms, trust, trust === TRUST.synonym ? ceiling : Infinity);
      }
      if (phrase.length === 2 && !isStopWord) add(places, [termOf(phrase.join(''))], TRUST.compound);
    }
    if (isStopWord && !(isLast && onlyStopWords)) return;

    add([at], [term], 1);
    const known = isKnown(term);
    const completions = isLast || word.length >= 4 ? vocabulary.startingWith(word) : [];
    const trust = known || equivalentsOf([word]).length > 0 ? TRUST.longerWord : TRUST.completion;
    addGuesses(
      at,
      completions.map((longer) => ({ word: longer, trust })),
      term,
    );
    if (known || word.length < 4) return;

    const near = vocabulary.near(word, word.length < 8 ? 1 : 2);
    addGuesses(
      at,
      near.map(({ word, slips }) => ({ word, trust: slips > 1 ? TRUST.typo * TRUST.typo : TRUST.typo })),
      term,
    );
    for (let cut = 3; cut <= word.length - 3; cut++) {
      add([at], [termOf(word.slice(0, cut)), termOf(word.slice(cut))], TRUST.compound);
    }
  });
  return readings;
}
