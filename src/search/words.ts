import { stemmer } from 'stemmer';
import { STOP_WORDS } from './stop-words.ts';

/** Scripts whose words no spaces set apart. Hangul is here because its particles join the word. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u30fc\p{sc=Hangul}\p{sc=Thai}`;
const UNSPACED_START = new RegExp(`^[${UNSPACED}]`, 'u');
const UNSPACED_RUN = new RegExp(`[${UNSPACED}]{1,500}`, 'gu');

// The bounds keep the stemmer and the typo search quick on text such as base64.
const RUN = new RegExp(
  String.raw`[cCfF]#|[cC]\+\+|\.(?:NET|[nN]et)\b|[^\p{P}\p{S}\p{Z}\p{C}${UNSPACED}]{1,40}|[${UNSPACED}]{1,500}`,
  'gu',
);

const SPELLED_OUT = new Map([
  ['c#', 'csharp'],
  ['f#', 'fsharp'],
  ['c++', 'cpp'],
  ['.net', 'dotnet'],
]);

/** Forms that no stemmer brings back to their word. */
const IRREGULAR = new Map(
  `began:begin begun:begin bought:buy broke:break broken:break built:build caught:catch children:child chose:choose
  chosen:choose drawn:draw drew:draw driven:drive forgot:forget forgotten:forget found:find froze:freeze frozen:freeze
  grew:grow grown:grow hidden:hide indices:index lost:lose made:make paid:pay ran:run rebuilt:rebuild rewritten:rewrite
  rewrote:rewrite sent:send shown:show sold:sell spent:spend stolen:steal taught:teach thrown:throw understood:understand
  written:write wrote:write`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);

/** Words that the stemmer would merge with one of another meaning, as it does "localize" with "local". */
const DISTINCT =
  /^(?:accessib|accounting|authoriz|container|community|electronic|experiment|generic|general|integrity|localiz|marketing|observabilit|performan|positioning|production|responsive|specification)/;

export function isUnspaced(text: string): boolean {
  return text.charCodeAt(0) > 0x7f && UNSPACED_START.test(text);
}

/** The text's words as written. In a script without spaces, a run is all that lies between punctuation. */
export function runsOf(text: string): string[] {
  return text.match(RUN) ?? [];
}

/** Each run, with where in the text it starts. */
export function placedRuns(text: string): { run: string; start: number }[] {
  return Array.from(text.matchAll(RUN), ({ 0: run, index }) => ({ run, start: index }));
}

/** Lower case, without accents or full-width forms. */
export function fold(run: string): string {
  const lower = run.toLowerCase();
  if (/^[a-z0-9]*$/.test(lower)) return lower;
  const bare = lower.normalize('NFKD').replace(/[\u0300-\u036f]|\p{Variation_Selector}|\s/gu, '');
  return SPELLED_OUT.get(bare) ?? bare.normalize('NFC').toLowerCase();
}

/**
 * The folded words of a run. An unspaced run gives each character and each pair: a dictionary would
 * split it differently from one browser to the next.
 */
export function wordsOfRun(run: string): string[] {
  const word = fold(run);
  if (!isUnspaced(word)) return word ? [word] : [];
  const characters = Array.from(word);
  return characters.flatMap((character, at) => {
    const next = characters[at + 1];
    return next ? [character, character + next] : [character];
  });
}

export function wordsOf(text: string): string[] {
  return runsOf(text).flatMap(wordsOfRun);
}

/** The folded parts of a word such as `useEffect`; none for a plain word. */
export function camelParts(run: string): string[] {
  if (!/.[A-Z]/.test(run)) return [];
  const parts = run.split(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/);
  return parts.length > 1 ? parts.map(fold).filter((part) => part.length > 2) : [];
}

/** What a folded word is indexed under: its stem, the same for British and American spelling. */
export function termOf(word: string): string {
  if (!/^[a-z]{3,}$/.test(word)) return word;
  const american = (IRREGULAR.get(word) ?? word)
    .replace(/(?<=...[iy])s(?=(e[dsr]?|ing|ations?)$)/, 'z')
    .replace(/(?<=...)our(?=(s|al|ed|ing)?$)/, 'or');
  return DISTINCT.exec(american)?.[0] ?? stemmer(american);
}

export function termsOf(text: string): string[] {
  return wordsOf(text)
    .filter((word) => !STOP_WORDS.has(word))
    .map(termOf);
}

let segmenter: Intl.Segmenter | undefined;

/** Puts spaces between the words of unspaced scripts. Pagefind needs this of both text and query. */
export function segmentWords(text: string): string {
  return text.replace(UNSPACED_RUN, (run, start: number) => {
    segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' });
    const words = Array.from(segmenter.segment(run), ({ segment }) => segment).join(' ');
    const gap = (neighbour = ' ') => (/\s/.test(neighbour) ? '' : ' ');
    return gap(text[start - 1]) + words + gap(text[start + run.length]);
  });
}

export interface TextPart {
  text: string;
  matched: boolean;
}

/** Splits `text` into parts, marking where it has one of a hit's `words`. Nothing is lost or escaped. */
export function highlight(text: string, words: readonly string[]): TextPart[] {
  const marks = new Uint8Array(text.length);
  for (const { run, start: index } of placedRuns(text)) {
    if (!isUnspaced(run)) {
      if (words.includes(fold(run))) marks.fill(1, index, index + run.length);
      continue;
    }
    for (const word of words.filter(Boolean)) {
      for (let at = run.indexOf(word); at !== -1; at = run.indexOf(word, at + 1)) {
        marks.fill(1, index + at, index + at + word.length);
      }
    }
  }
  const parts: TextPart[] = [];
  for (let start = 0, end = 1; end <= text.length; end++) {
    if (marks[end] === marks[start]) continue;
    parts.push({ text: text.slice(start, end), matched: marks[start] === 1 });
    start = end;
  }
  return parts;
}
