import { ABBREVIATIONS } from './concepts/abbreviations.ts';
import { phrasesOf } from './concepts/concept-list.ts';
import type { Concept } from './concepts/concept.ts';
import { SEARCH_CONCEPTS } from './concepts/search-concepts.ts';
import { SYNONYMS } from './concepts/synonyms.ts';
import { CONCEPT_MARK, LINK_KINDS, type LinkKind, type SearchIndex } from './search-index.ts';
import { termOf, termsOf, wordsOf } from './words.ts';

const conceptTerms = new Map(SEARCH_CONCEPTS.map((concept, at) => [concept, CONCEPT_MARK + at.toString(36)]));
export const conceptTerm = (concept: Concept) => conceptTerms.get(concept) ?? '';

/** Resolves the vocabulary against a library's terms. A phrase that leads to none of them is left out. */
export function linkPhrases(known: ReadonlySet<string>): SearchIndex['links'] {
  const links = new Map<string, Set<string>>();
  function link(phrase: string, kind: LinkKind, terms: string[]): void {
    if (terms.length === 0 || !terms.every((term) => known.has(term))) return;
    const key = keyOf(phrase);
    links.set(key, (links.get(key) ?? new Set<string>()).add(LINK_KINDS.indexOf(kind) + terms.join(' ')));
  }

  for (const kind of ['abbreviation', 'synonym'] as const) {
    for (const group of (kind === 'synonym' ? SYNONYMS : ABBREVIATIONS).split(';').map(phrasesOf)) {
      for (const phrase of group) {
        for (const other of group) if (keyOf(other) !== keyOf(phrase)) link(phrase, kind, termsOf(other));
      }
    }
  }
  for (const concept of SEARCH_CONCEPTS) {
    const own = [conceptTerm(concept)];
    for (const phrase of concept.is) link(phrase, 'subject', own);
    for (const phrase of concept.has) link(phrase, 'member', own);
    for (const phrase of concept.cues) link(phrase, 'cue', own);
    for (const phrase of concept.pair?.[0] ?? []) link(phrase, 'left', own);
    for (const phrase of concept.pair?.[1] ?? []) link(phrase, 'right', own);
    if (!concept.parent) continue;
    const broader = [conceptTerm(concept.parent)];
    for (const phrase of [...concept.is, ...concept.has, ...concept.cues]) link(phrase, 'broader', broader);
  }
  return Array.from(links, ([key, targets]) => [key, ...targets].join(','));
}

const keyOf = (phrase: string) => wordsOf(phrase).map(termOf).join(' ');
