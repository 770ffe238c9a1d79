import { phrasesOf } from '../concepts/concept-list.ts';
import { EVERYDAY_WORDS } from '../concepts/everyday-words.ts';
import { conceptsIn } from '../concepts/find-concepts.ts';
import { STOP_WORDS } from '../stop-words.ts';
import { fold, isUnspaced, runsOf, segmentWords, termOf } from '../words.ts';
import { GENERIC_WORDS } from './generic-words.ts';

export interface Term {
  /** The same for every form of the word. */
  stem: string;
  /** As the description writes it, or else the name. */
  word: string;
  inName: boolean;
}

let vague: Set<string> | undefined;

/** The words of a skill's name and opening that could name a subject which the vocabulary lacks. */
export function termsIn(name: string, opening: string): Term[] {
  vague ??= new Set([...phrasesOf(EVERYDAY_WORDS), ...GENERIC_WORDS.trim().split(/\s+/)].map(termOf));
  const terms = new Map<string, Term>();
  for (const [text, inName] of [
    [name, true],
    [opening, false],
  ] as const) {
    for (const word of runsOf(segmentWords(text))) {
      const folded = fold(word);
      const stem = termOf(folded);
      if (folded.length < (isUnspaced(folded) ? 2 : 3) || /^\d/.test(folded)) continue;
      if (STOP_WORDS.has(folded) || vague.has(stem) || conceptsIn(word).size > 0) continue;
      terms.set(stem, { stem, word, inName: inName || terms.get(stem)?.inName === true });
    }
  }
  return [...terms.values()];
}
