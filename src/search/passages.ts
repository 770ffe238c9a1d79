import { STOP_WORDS } from './stop-words.ts';
import {
  camelParts,
  fold,
  isUnspaced,
  placedRuns,
  runsOf,
  segmentWords,
  termOf,
  termsOf,
  type TextPart,
} from './words.ts';

/** Ends each line of a script in the full-text index, which keeps no line breaks. */
export const LINE_MARK = '¶';

const FEWEST_COPIED_WORDS = 4;
const WORDS_BEFORE = 6;
const EXCERPT_WORDS = 24;

export interface Passage {
  /** The text has the query's words side by side and in order. */
  isExact: boolean;
  /** Where in the text the first match starts. */
  start: number;
  excerpt: TextPart[];
}

interface Word {
  run: string;
  folded: string;
  start: number;
}

/**
 * The place in `text` that best answers the query. There is none if the text lacks one of its words:
 * Pagefind also offers pages that have only the first letters of a word.
 */
export function passageIn(text: string, query: string): Passage | undefined {
  const words = placedRuns(text).map(({ run, start }) => ({ run, start, folded: fold(run) }));
  const wanted = runsOf(query).map(fold);
  const phrase = findPhrase(words, wanted.join(''));
  const matched = phrase ?? (isQuoted(query) ? undefined : findNearest(words, wanted));
  const [first] = matched ?? [];
  if (!matched || first === undefined) return undefined;
  return {
    isExact: phrase !== undefined,
    start: words[first]?.start ?? 0,
    excerpt: excerptOf(text, words, matched),
  };
}

const QUOTES = '"“”„«»「」『』';
const QUOTED = new RegExp(`^[${QUOTES}].+[${QUOTES}]$`);

export const isQuoted = (query: string) => QUOTED.test(query.trim());

/** What to ask Pagefind, in order: the whole phrase, and then its words anywhere on a page. */
export function wordsToLookUp(query: string): string[] {
  const words = segmentWords(query.replace(new RegExp(`[${QUOTES}]`, 'g'), ' '))
    .trim()
    .split(/\s+/);
  const whole = words.join(' ');
  if (words.length === 1 && !isQuoted(query)) return [whole];
  // Text without spaces can be copied from the middle of a word, which the index has only whole.
  const inner = words.slice(isUnspaced(whole) ? 1 : 0, isUnspaced(words.at(-1) ?? '') ? -1 : undefined);
  return [...new Set([`"${whole}"`, whole, inner.join(' ') || whole])];
}

/**
 * Whether the query reads as words copied from a text, rather than as a request for the skill that ranks first.
 * `about` is that skill's name and description. Many texts have a request such as "create a pull request" in them.
 */
export function looksCopied(query: string, about: string): boolean {
  const words = runsOf(segmentWords(query));
  const said = new Set(termsOf(about));
  const unsaid = words.filter((word) => termsOf(word).some((term) => !said.has(term)));
  return words.length >= FEWEST_COPIED_WORDS && unsaid.length > 1;
}

/**
 * The places of the words that spell `letters`. Spaces and punctuation do not count. In a script without
 * spaces, the phrase may start or end within a word.
 */
function findPhrase(words: Word[], letters: string): number[] | undefined {
  const text = words.map(({ folded }) => folded).join('');
  const owners = words.flatMap(({ folded }, place) => Array<number>(folded.length).fill(place));
  const isEdge = (at: number) =>
    owners[at - 1] !== owners[at] || isUnspaced(words[owners[at] ?? 0]?.run ?? '');
  for (let at = letters ? text.indexOf(letters) : -1; at !== -1; at = text.indexOf(letters, at + 1)) {
    if (isEdge(at) && isEdge(at + letters.length)) return [...new Set(owners.slice(at, at + letters.length))];
  }
  return undefined;
}

/** The places of the matches in the stretch of text that has the most of the wanted words. */
function findNearest(words: Word[], wanted: string[]): number[] | undefined {
  const telling = wanted.filter((word) => !STOP_WORDS.has(word));
  const tests = (telling.length > 0 ? telling : wanted).map(formTest);
  const hits = words.flatMap(({ run }, at) =>
    tests.flatMap((isForm, which) => (isForm(run) ? [{ at, which }] : [])),
  );
  const variety = (some: typeof hits) => new Set(some.map(({ which }) => which)).size;
  if (variety(hits) < tests.length) return undefined;

  let best: typeof hits = [];
  hits.forEach((hit, from) => {
    const near = hits
      .slice(from, from + EXCERPT_WORDS)
      .filter(({ at }) => at < hit.at + EXCERPT_WORDS - WORDS_BEFORE);
    if (variety(near) > variety(best)) best = near;
  });
  return best.map(({ at }) => at);
}

/** Tells whether a run is the word, another form of it, or a word that it begins. Most runs are repeats. */
function formTest(word: string): (run: string) => boolean {
  const stem = termOf(word);
  const answers = new Map<string, boolean>();
  const isForm = (other: string) =>
    isUnspaced(word) ? other.includes(word) : other.startsWith(word) || termOf(other) === stem;
  return (run) => {
    const answer = answers.get(run) ?? [fold(run), ...camelParts(run)].some(isForm);
    answers.set(run, answer);
    return answer;
  };
}

function excerptOf(text: string, words: Word[], matched: number[]): TextPart[] {
  const from = Math.max(0, (matched[0] ?? 0) - WORDS_BEFORE);
  const parts: TextPart[] = [];
  let end = words[from]?.start ?? 0;
  words.slice(from, from + EXCERPT_WORDS).forEach(({ run, start }, step) => {
    // The index has spaces between the words of a script that is written without them.
    const isAdded = isUnspaced(run) || isUnspaced(words[from + step - 1]?.run ?? '');
    const gap = text
      .slice(end, start)
      .replaceAll(LINE_MARK, '')
      .replace(/\s+/g, isAdded ? '' : ' ');
    parts.push(
      { text: gap.slice(0, 40), matched: false },
      { text: run, matched: matched.includes(from + step) },
    );
    end = start + run.length;
  });
  return parts.filter((part) => part.text);
}
