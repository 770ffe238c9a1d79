import { typosBetween } from './edit-distance.ts';
import { NEED_MARK, decodePostings, LINK_KINDS, RARITY_STEPS, type SearchIndex } from './search-index.ts';

export type Lexicon = ReturnType<typeof readLexicon>;

/** Looks terms up in an index. Postings are decoded only when asked for, so that loading is quick. */
export function readLexicon(index: SearchIndex) {
  const terms = index.terms.split(' ').filter(Boolean);
  const spellings = index.spellings.split(' ').filter(Boolean);
  const words = terms.filter((term) => !term.startsWith(NEED_MARK));
  const everyday = new Set(index.everyday.split(' '));
  const links = new Map(index.links.map((line) => [line.slice(0, line.indexOf(',')), line]));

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
    isEveryday: (term: string) => everyday.has(term),

    /** What the phrase with these stems, stop words included, may stand for. */
    linksOf(stems: readonly string[]) {
      const targets = links.get(stems.join(' '))?.split(',').slice(1) ?? [];
      return targets.map((target) => ({
        kind: LINK_KINDS[Number(target[0])] ?? 'synonym',
        terms: target.slice(1).split(' '),
      }));
    },

    /** The terms and spellings that begin with `prefix`. */
    startingWith(prefix: string): string[] {
      return [terms, spellings].flatMap((list) =>
        list.slice(firstFrom(list, prefix), firstFrom(list, `${prefix}\uffff`)),
      );
    },

    /** The terms and spellings within `most` typos of `word`. Few typos change both of the first letters. */
    near(word: string, most: number): { word: string; typos: number }[] {
      const found = [];
      for (const list of [words, spellings]) {
        for (const other of list) {
          if (other[0] !== word[0] && other[1] !== word[1] && other[0] !== word[1] && other[1] !== word[0])
            continue;
          const typos = typosBetween(word, other, most);
          if (typos <= most) found.push({ word: other, typos });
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
