import { once } from '../../model/lazy.ts';
import { phraseFinder, phrasesOf } from '../phrases.ts';
import { LINK_KINDS, NEED_MARK, type LinkKind, type SearchIndex } from '../search-index.ts';
import { termOf, termsOf, wordsOf } from '../words.ts';
import { ABBREVIATIONS } from './abbreviations.ts';
import { CODING } from './coding-needs.ts';
import { SECURING } from './security-needs.ts';
import { SYNONYMS } from './synonyms.ts';

const NEEDS = [...CODING, ...SECURING].map((need, at) => ({ ...need, term: NEED_MARK + at.toString(36) }));

const findNeeds = once(() =>
  phraseFinder(
    NEEDS.flatMap(({ is, has, term }) =>
      [is, has].flatMap(phrasesOf).map((phrase) => [phrase, term] as const),
    ),
  ),
);

/** The term of each need that a text names, once for each use. */
export const needsIn = (text: string) => findNeeds()(text).map(({ value }) => value);

/** Resolves the vocabulary against a library's terms. A phrase that leads to none of them is left out. */
export function linkPhrases(known: ReadonlySet<string>): SearchIndex['links'] {
  const links = new Map<string, Set<string>>();
  function link(key: string, kind: LinkKind, terms: string[]): void {
    links.set(key, (links.get(key) ?? new Set<string>()).add(LINK_KINDS.indexOf(kind) + terms.join(' ')));
  }

  for (const kind of ['abbreviation', 'synonym'] as const) {
    for (const list of (kind === 'synonym' ? SYNONYMS : ABBREVIATIONS).split(';')) {
      const group = phrasesOf(list).map((phrase) => ({ key: keyOf(phrase), terms: termsOf(phrase) }));
      const targets = group.filter(({ terms }) => terms.length > 0 && terms.every((term) => known.has(term)));
      for (const { key } of group)
        for (const other of targets) if (other.key !== key) link(key, kind, other.terms);
    }
  }
  for (const { term, is, has, cues, pair: [left, right] = [] } of NEEDS) {
    if (!known.has(term)) continue;
    const lists = { need: is, member: has, cue: cues, left, right };
    for (const [kind, list] of Object.entries(lists) as [LinkKind, string | undefined][]) {
      for (const phrase of phrasesOf(list)) link(keyOf(phrase), kind, [term]);
    }
  }
  return Array.from(links, ([key, targets]) => [key, ...targets].join(','));
}

const keyOf = (phrase: string) => wordsOf(phrase).map(termOf).join(' ');
