import { wordsOf } from './words.ts';

/** The phrases of a list that commas join. */
export function phrasesOf(list = ''): string[] {
  return list
    .split(',')
    .map((phrase) => phrase.trim())
    .filter(Boolean);
}

interface Branch<Value> {
  next: Map<string, Branch<Value>>;
  values: Set<Value>;
}

/**
 * Finds each use of the phrases, as written or in the plural, and gives its value and the places of its words. Words
 * are not stemmed, which would take "contains" for "container".
 */
export function phraseFinder<Value>(phrases: Iterable<readonly [phrase: string, value: Value]>) {
  const root: Branch<Value> = { next: new Map(), values: new Set() };
  for (const [phrase, value] of phrases) {
    let branch = root;
    for (const word of wordsOf(phrase).map(singular)) {
      const next: Branch<Value> = branch.next.get(word) ?? { next: new Map(), values: new Set() };
      branch.next.set(word, next);
      branch = next;
    }
    branch.values.add(value);
  }

  return (text: string) => {
    const words = wordsOf(text).map(singular);
    const found: { value: Value; start: number; end: number }[] = [];
    for (let start = 0; start < words.length; start++) {
      let branch: Branch<Value> | undefined = root;
      for (let end = start; (branch = branch.next.get(words[end] ?? '')); end++) {
        for (const value of branch.values) found.push({ value, start, end });
      }
    }
    return found;
  };
}

/** Short words are left alone, since "aws" and "ios" are no plurals. */
function singular(word: string): string {
  if (word.length < 4 || !word.endsWith('s')) return word;
  return word.replace(/ies$/, 'y').replace(/(?<=ss|sh|x)es$|(?<!s)s$/, '');
}
