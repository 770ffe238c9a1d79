import { wordsOf } from '../words.ts';
import { CONCEPTS } from './concept-list.ts';
import type { Concept } from './concept.ts';

/** A tree of the vocabulary's phrases, with a word on each branch. */
interface Branch {
  next: Map<string, Branch>;
  ending?: { phrase: string; concepts: Set<Concept> };
}

/**
 * The concepts that a text names, each with the phrases that name it, once for each use. A part brings
 * its parent. Words are not stemmed, which would take "contains" for "container".
 */
export const conceptsIn = conceptFinder(CONCEPTS);

/** A `conceptsIn` for another vocabulary. */
export function conceptFinder(vocabulary: readonly Concept[]): (text: string) => Map<Concept, string[]> {
  let tree: Branch | undefined;
  return (text) => {
    tree ??= growTree(vocabulary);
    const words = wordsOf(text).map(singular);
    const found = new Map<Concept, string[]>();
    for (let start = 0; start < words.length; start++) {
      let branch: Branch | undefined = tree;
      for (let at = start; (branch = branch.next.get(words[at] ?? '')); at++) {
        if (!branch.ending) continue;
        const { phrase, concepts } = branch.ending;
        for (const concept of concepts) found.set(concept, [...(found.get(concept) ?? []), phrase]);
      }
    }
    return found;
  };
}

function growTree(vocabulary: readonly Concept[]): Branch {
  const root: Branch = { next: new Map() };
  for (const concept of vocabulary) {
    for (const phrase of [...concept.is, ...concept.has]) {
      let branch = root;
      for (const word of wordsOf(phrase).map(singular)) {
        const next: Branch = branch.next.get(word) ?? { next: new Map() };
        branch.next.set(word, next);
        branch = next;
      }
      branch.ending ??= { phrase, concepts: new Set() };
      branch.ending.concepts.add(concept).add(concept.parent ?? concept);
    }
  }
  return root;
}

/** Short words are left alone, since "aws" and "ios" are no plurals. */
function singular(word: string): string {
  if (word.length < 4 || !word.endsWith('s')) return word;
  return word.replace(/ies$/, 'y').replace(/(?<=ss|sh|x)es$|(?<!s)s$/, '');
}
