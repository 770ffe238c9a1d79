import { slipsBetween } from './edit-distance.ts';
import { decodePostings, RARITY_STEPS, type SearchIndex } from './search-index.ts';

export type Vocabulary = ReturnType<typeof readVocabulary>;

/** Looks terms up in an index. Postings are decoded only when asked for, so that loading is quick. */
export function readVocabulary(index: SearchIndex) {
  const terms = index.terms.split(' ').filter(Boolean);
  const spellings = index.spellings.split(' ').filter(Boolean);

  function placeOf(term: string): number {
    const at = firstFrom(terms, term);
    return terms[at] === term ? at : -1;
  }

  return {
    has: (term: string) => placeOf(term) !== -1,
    /** Infinite for a term that no skill has. */
    rarity: (term: string) => (index.rarities[placeOf(term)] ?? Infinity) / RARITY_STEPS,
    /** From each skill's place in the index to how much it is about the term. */
    strengths: (term: string) => decodePostings(index.postings[placeOf(term)] ?? []),

    /** The terms and spellings that begin with `prefix`. */
    startingWith(prefix: string): string[] {
      return [terms, spellings].flatMap((list) =>
        list.slice(firstFrom(list, prefix), firstFrom(list, `${prefix}\uffff`)),
      );
    },

    /** The terms and spellings within `most` slips of `word`. Few slips change both of the first letters. */
    near(word: string, most: number): { word: string; slips: number }[] {
      const found = [];
      for (const list of [terms, spellings]) {
        for (const other of list) {
          if (other[0] !== word[0] && other[1] !== word[1] && other[0] !== word[1] && other[1] !== word[0])
            continue;
          const slips = slipsBetween(word, other, most);
          if (slips <= most) found.push({ word: other, slips });
        }
      }
      return found;
    },
  };
}

/** The first place in a sorted list whose entry is not before `text`. */
function firstFrom(sorted: readonly string[], text: string): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? '') < text) low = middle + 1;
    else high = middle;
  }
  return low;
}
