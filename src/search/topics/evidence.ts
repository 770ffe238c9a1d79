import { CONCEPTS } from '../concepts/concept-list.ts';
import type { Concept } from '../concepts/concept.ts';
import { conceptsIn } from '../concepts/find-concepts.ts';
import { wordsOf } from '../words.ts';
import { AMBIGUOUS_PHRASES, NAMING_CUES, PASSING_PHRASES } from './generic-words.ts';
import { termsIn, type Term } from './terms.ts';

/** What one skill's name and description say it is about. Plain data, for the cache. */
export interface Evidence {
  /** By the concept's name. */
  concepts: [name: string, score: number][];
  terms: Term[];
}

/** From these scores a skill is about a concept. Below them, the concept may be named only in passing. */
export const IN_NAME = 4;
export const ABOUT = 2;
/** Enough for a skill that says nothing clearer. */
const CUE_IN_NAME = 1.5;
const LONGEST_DESCRIPTION = 1024;

/** From such words to the end of the sentence, a description tells what the skill is not for. */
const DISCLAIMER =
  /(?:\b(?:do not|don't|does not|never|not (?:for|to|when|intended|used?)|instead of|rather than|without)\b|不要|不适用|不用于).*?(?:\.\s|。|$)/gis;
/** The end of the first sentence, or the start of its details, which tell how and not what. */
const OPENING_END = /[.!?]\s|[。；\n]|\b(?:including|includes|covering|covers|such as|using|via|through)\b/i;
const LONGEST_OPENING = /^.{0,110}\w*/s;

export function evidenceOf(name: string, description: string): Evidence {
  const text = description.slice(0, LONGEST_DESCRIPTION).replace(DISCLAIMER, '. ');
  const opening = LONGEST_OPENING.exec(text.split(OPENING_END, 1)[0] ?? '')?.[0] ?? '';
  const [named, opened, described] = [subjectsIn(name), subjectsIn(opening), subjectsIn(text)];
  const languages = [...described.keys()].filter(({ family }) => family === 'language').length;

  function scoreInText(concept: Concept): number {
    const phrases = described.get(concept) ?? [];
    // A skill that lists several languages is about none of them.
    if (languages > 2 && (concept.parent ?? concept).family === 'language') return 0;
    const telling = phrases.filter((phrase) => !PASSING_PHRASES.has(phrase)).length;
    const uses = Math.min(1.9, telling * 0.6 + (phrases.length - telling) * 0.25);
    const inOpening = opened.get(concept);
    if (!inOpening) return uses;
    return uses + (inOpening.some((phrase) => !PASSING_PHRASES.has(phrase)) ? 1.4 : 0.7);
  }
  const cues = wordsOf(name)
    .flatMap((word) => [word, word.replace(/s$/, '')])
    .filter((word) => NAMING_CUES.has(word));
  const hinted = new Set(
    CONCEPTS.filter((concept) => cues.some((cue) => concept.cues.includes(cue))).flatMap((concept) => [
      concept,
      concept.parent,
    ]),
  );
  const concepts = CONCEPTS.flatMap((concept): Evidence['concepts'] => {
    const score =
      (named.has(concept) ? IN_NAME : hinted.has(concept) ? CUE_IN_NAME : 0) + scoreInText(concept);
    return score > 0 ? [[concept.name, score]] : [];
  });
  return { concepts, terms: termsIn(name, opening) };
}

/** Leaves out a phrase within a longer one, so that a "performance review" is not about performance. */
function subjectsIn(text: string): Map<Concept, string[]> {
  const found = conceptsIn(text);
  const all = [...new Set([...found.values()].flat())];
  const subjects = new Map<Concept, string[]>();
  for (const [concept, phrases] of found) {
    const foreign = all.filter((phrase) => !found.get(concept.parent ?? concept)?.includes(phrase));
    const kept = phrases.filter(
      (phrase) =>
        !AMBIGUOUS_PHRASES.has(phrase) && !foreign.some((longer) => ` ${longer} `.includes(` ${phrase} `)),
    );
    if (kept.length > 0) subjects.set(concept, kept);
  }
  return subjects;
}
