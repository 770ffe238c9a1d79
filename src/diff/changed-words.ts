import { diffArrays } from 'diff';

export interface Words {
  text: string;
  /** Unset for the words around a change. */
  status?: 'added' | 'removed';
}

/** One place where a text changed. */
export interface Passage {
  /** In the later text. */
  line: number;
  words: Words[];
}

/** Diffing takes time with the square of the changes. A count, unlike a timeout, gives the same result every time. */
const MOST_EDITS = 2000;
const AROUND = 5;
const LONGEST_RUN = 400;

/** The words that differ, with a few on each side. Wrapping, indenting and bold marks are no change. */
export function changedWords(before: string, after: string): Passage[] {
  const passages: Passage[] = [];
  let [line, removed, added]: [number, string[], string[]] = [1, [], []];
  for (const run of [...runsBetween(before.split('\n'), after.split('\n')), { value: [] }]) {
    if (run.status === 'removed') removed = removed.concat(run.value);
    else if (run.status === 'added') added = added.concat(run.value);
    else {
      const words = wordsBetween(removed.join('\n'), added.join('\n'));
      if (words.some(({ status }) => status)) passages.push({ line, words });
      [line, removed, added] = [line + added.length + run.value.length, [], []];
    }
  }
  return passages;
}

/** As git's word diff writes it: `Pin [-all-] {+third-party+} actions`. */
export const passageText = ({ words }: Passage) =>
  words
    .map(({ text, status }) => (status === 'added' ? `{+${text}+}` : status ? `[-${text}-]` : text))
    .join(' ');

type Run = Pick<Words, 'status'> & { value: string[] };

function runsBetween(before: string[], after: string[]): Run[] {
  const runs = diffArrays(before, after, { maxEditLength: MOST_EDITS });
  return (
    runs?.map(({ value, added, removed }) => ({
      value,
      status: added ? 'added' : removed ? 'removed' : undefined,
    })) ?? replaced(before, after)
  );
}

const replaced = (before: string[], after: string[]): Run[] => [
  { value: before, status: 'removed' },
  { value: after, status: 'added' },
];

const BOLD_MARK = /(?<![\w/*])\*\*(?=[\p{L}`])|(?<=[\p{L}`.:!])\*\*(?![\w/*])/gu;
/** Chinese and Japanese have no spaces, so a clause stands for a word. A smaller part could split a private name. */
const AFTER_CLAUSE = /(?<=[，、。；：！？]) ?/g;

const wordsIn = (text: string) => text.replace(BOLD_MARK, '').replace(AFTER_CLAUSE, ' ').match(/\S+/g) ?? [];
const textOf = (words: string[]) => shortened(words.join(' ').replace(AFTER_CLAUSE, ''));

function wordsBetween(before: string, after: string): Words[] {
  const [earlier, later] = [wordsIn(before), wordsIn(after)];
  const runs = runsBetween(earlier, later);
  const kept = runs.reduce((sum, { value, status }) => sum + (status ? 0 : value.length), 0);
  // Between the few words that two different sentences share, the changes would be unreadable.
  const isRewritten = runs.length > 5 && kept < 0.6 * Math.min(earlier.length, later.length);
  return (isRewritten ? replaced(earlier, later) : runs)
    .filter(({ value }) => value.length > 0)
    .map(({ value, status }, at, all) => {
      if (status) return { text: textOf(value), status };
      const [head, tail] = [
        at > 0 ? value.slice(0, AROUND) : [],
        at < all.length - 1 ? value.slice(-AROUND) : [],
      ];
      return { text: textOf(head.length + tail.length < value.length ? [...head, '…', ...tail] : value) };
    });
}

/** The cut says so, so that nothing hides behind it. */
function shortened(text: string): string {
  if (text.length <= LONGEST_RUN) return text;
  const start = text.slice(0, LONGEST_RUN).replace(/ \S{0,30}$|[\ud800-\udbff]$/, '');
  return `${start} … (${text.length - start.length} more characters)`;
}
