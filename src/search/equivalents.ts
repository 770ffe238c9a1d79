import { ABBREVIATIONS } from './concepts/abbreviations.ts';
import { SYNONYMS } from './concepts/synonyms.ts';
import { termOf, termsOf, wordsOf } from './words.ts';

export interface Equivalent {
  kind: 'abbreviation' | 'synonym';
  terms: string[];
}

/** The most words in any phrase of the lists. */
export const LONGEST_PHRASE = 4;

let equivalents: Map<string, Equivalent[]> | undefined;

/** Other ways to say the phrase that has these terms, stop words included. */
export function equivalentsOf(terms: readonly string[]): Equivalent[] {
  equivalents ??= readLists();
  return equivalents.get(terms.join(' ')) ?? [];
}

function readLists(): Map<string, Equivalent[]> {
  const byPhrase = new Map<string, Equivalent[]>();
  for (const kind of ['abbreviation', 'synonym'] as const) {
    for (const group of (kind === 'synonym' ? SYNONYMS : ABBREVIATIONS).split(';')) {
      const members = group
        .split(',')
        .map((phrase) => ({ key: wordsOf(phrase).map(termOf).join(' '), kind, terms: termsOf(phrase) }));
      for (const { key } of members) {
        byPhrase.set(key, [...(byPhrase.get(key) ?? []), ...members.filter((other) => other.key !== key)]);
      }
    }
  }
  return byPhrase;
}
