import { STOP_WORDS } from './stop-words.ts';
import type { Lexicon } from './lexicon.ts';
import { isUnspaced, termOf } from './words.ts';

/** One thing that some of the query's words may mean. */
export interface Reading {
  /** The places of those words in the query. */
  places: number[];
  /** Their stems, joined by spaces. */
  typed: string;
  /** A skill must have all of these. */
  terms: string[];
  /** What a skill that is wholly about the terms scores. */
  worth: number;
}

/** How far each kind of reading is trusted, where the word as typed is 1. */
const TRUST = {
  abbreviation: 0.9,
  /** "dev container" for "devcontainer", and the reverse. */
  compound: 0.9,
  completion: 0.85,
  /** For each typo. */
  typo: 0.8,
  synonym: 0.5,
  /** "repro" for a skill that names the same need as "reproduce". */
  need: 0.9,
  /** "stryker" for a skill about mutation testing. */
  member: 0.55,
  /** "works on my machine" for a skill about flaky tests. */
  cue: 0.85,
  /** "fails" together with "sometimes", for the same skill. */
  pair: 0.85,
  /** Scales the reading of a keyword as a member, where some skill has the keyword itself. */
  aside: 0.25,
  /** Scales a word such as "make" or "new" in a sentence. */
  everyday: 0.5,
  /** A form that stems differently, such as "compliant" for "compliance". */
  relative: 0.5,
  /** A lone character of a script without spaces. */
  character: 0.4,
  /** Scales a guess about a word that may well be right as it is. */
  doubt: 0.4,
};

/** A phrase says more than one of its words, and less than all of them apart. */
const PHRASE_WORTH = 1.5;
/** The most words in any phrase of the vocabulary. Four Chinese characters make seven. */
const LONGEST_PHRASE = 7;
const MOST_GUESSES = 30;
/** Past this many words, one that the library lacks is more likely plain English than a typo. */
const KEYWORDS = 4;

interface Guess {
  word: string;
  trust: number;
}

/** A phrase of the query that is one side of the pair that leads to `term`. */
interface Side {
  typed: string[];
  term: string;
}

/** Every reading of a query's folded `words`. The last may be only begun. */
export function readQuery(words: string[], lexicon: Lexicon): Reading[] {
  const readings: Reading[] = [];
  const sides: Record<'left' | 'right', Side[]> = { left: [], right: [] };
  const stems = words.map(termOf);
  const rarityOf = (terms: string[]) => Math.max(...terms.map(lexicon.rarity));
  const onlyStopWords = words.every((word) => STOP_WORDS.has(word));

  /** `ceiling` keeps a rare stand-in from being worth more than the word it stands for. */
  function add(typed: string[], terms: string[], trust: number, ceiling = Infinity): void {
    if (terms.length === 0 || !terms.every(lexicon.has)) return;
    const isEveryday = words.length > 2 && lexicon.isEveryday(typed.join(' '));
    const scale = typed.length > 1 ? PHRASE_WORTH : isEveryday ? TRUST.everyday : 1;
    const worth = trust * Math.min(ceiling, rarityOf(terms)) * scale;
    // A repeated word has one place, and so counts once.
    readings.push({ places: typed.map((stem) => stems.indexOf(stem)), typed: typed.join(' '), terms, worth });
  }

  function addLinks(typed: string[], meant: string[], trust: number): void {
    for (const { kind, terms } of lexicon.linksOf(meant)) {
      if (kind === 'left' || kind === 'right') {
        if (trust === 1) sides[kind].push({ typed, term: terms[0] ?? '' });
        continue;
      }
      const isAside = words.length <= 2 && kind === 'member' && meant.every(lexicon.has);
      add(
        typed,
        terms,
        trust * TRUST[kind] * (isAside ? TRUST.aside : 1),
        kind === 'synonym' ? rarityOf(meant) : Infinity,
      );
    }
  }

  /** Gives the likeliest guess. */
  function addGuesses(stem: string, guesses: Guess[]) {
    const ranked = guesses
      .map(({ word, trust }) => {
        const term = lexicon.has(word) ? word : termOf(word);
        return { term, trust, rarity: lexicon.rarity(term) };
      })
      .sort((left, right) => right.trust - left.trust || left.rarity - right.rarity);
    const ceiling = Math.min(lexicon.rarity(stem), ranked[0]?.rarity ?? 0);
    for (const { term, trust } of ranked.slice(0, MOST_GUESSES)) add([stem], [term], trust, ceiling);
    return ranked[0];
  }

  const isWord = (at: number) => !STOP_WORDS.has(words[at] ?? '') && !isUnspaced(words[at] ?? '');

  function readPhrasesFrom(at: number): void {
    for (let end = at + 1; end <= Math.min(words.length, at + LONGEST_PHRASE); end++) {
      const phrase = stems.slice(at, end);
      addLinks(phrase, phrase, 1);
      if (phrase.length === 2 && isWord(at))
        add(phrase, [termOf(words.slice(at, end).join(''))], TRUST.compound);
    }
  }

  function readWord(word: string, stem: string, isLast: boolean): void {
    add([stem], [stem], 1);
    // People type "nodejs" for "Node.js".
    if (/...js$/.test(word)) add([stem], [termOf(word.slice(0, -2)), 'js'], TRUST.compound);
    const isKnown = lexicon.has(stem) || lexicon.linksOf([stem]).length > 0;
    const inSentence = words.length > KEYWORDS;
    const guesses = (found: string[], trust: number) => found.map((word) => ({ word, trust }));

    const longer = isLast || word.length >= 4 ? lexicon.startingWith(word) : [];
    const isWhole = isKnown || (inSentence && !isLast);
    addGuesses(stem, guesses(longer, TRUST.completion * (isWhole ? TRUST.doubt : 1)));
    addGuesses(stem, guesses(relativesOf(stem, lexicon), TRUST.relative));
    if (word.length < 4 || (isKnown && inSentence)) return;

    const doubt = isKnown || inSentence || longer.length > 0 ? TRUST.doubt : 1;
    const near = lexicon
      .near(word, word.length < 8 || isKnown ? 1 : 2)
      // A word that the library has can be a typo only for a much commoner one, as "sever" is for "server".
      .filter((other) => !isKnown || lexicon.rarity(termOf(other.word)) < lexicon.rarity(stem) - 1)
      .map(({ word, typos }) => ({ word, trust: doubt * TRUST.typo * (typos > 1 ? TRUST.typo : 1) }));
    const meant = addGuesses(stem, near);
    if (lexicon.has(stem)) return;
    if (meant && !isKnown) addLinks([stem], [meant.term], meant.trust);
    for (let cut = 3; cut <= word.length - 3; cut++) {
      add([stem], [termOf(word.slice(0, cut)), termOf(word.slice(cut))], TRUST.compound);
    }
  }

  words.forEach((word, at) => {
    const stem = termOf(word);
    const isLast = at === words.length - 1;
    readPhrasesFrom(at);
    if (STOP_WORDS.has(word) && !(isLast && onlyStopWords)) return;
    if (isUnspaced(word)) add([stem], [stem], Array.from(word).length > 1 ? 1 : TRUST.character);
    else readWord(word, stem, isLast);
  });
  for (const left of sides.left) {
    for (const right of sides.right) {
      if (left.term !== right.term || left.typed.some((stem) => right.typed.includes(stem))) continue;
      add([...left.typed, ...right.typed], [left.term], TRUST.pair);
    }
  }
  return readings;
}

/** Terms that differ from a long stem only in their last few letters. */
function relativesOf(stem: string, lexicon: Lexicon): string[] {
  if (stem.length < 6) return [];
  return lexicon
    .startingWith(stem.slice(0, Math.max(5, stem.length - 2)))
    .filter((other) => other.length <= stem.length + 2 && lexicon.has(other));
}
