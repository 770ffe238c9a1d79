import { catalogFields } from '../fields.ts';
import { STOP_WORDS } from '../stop-words.ts';
import { fold, runsOf, segmentWords, termOf } from '../words.ts';
import { subjectsIn, type SubjectUse } from './find-subjects.ts';

/** What one skill's name and description say that it is about. */
export interface Evidence {
  /** Its words and fixed pairs of words that might name a topic. */
  phrases: Phrase[];
  subjects: SubjectUse[];
  /** Every term, to tell how alike two skills are. */
  terms: string[];
}

export interface Phrase {
  /** The same for every form of it. The terms of a pair are joined by a space. */
  stem: string;
  /** As the description writes it. Unset where only the name has it. */
  written: string | undefined;
  inName: boolean;
}

/** The end of the first sentence, or the start of its details, which tell how and not what. */
const OPENING_END =
  /[!?:]\s|(?<!\))\.\s|\s[—–-]\s|[。；\n]|\b(?:includ(?:ing|es)|cover(?:ing|s)|such as|from|using|via|through|with|without|instead of|rather than|not|never)\b/i;
const LONGEST_OPENING = /^.{0,110}\w*/s;

const MOST_KNOWN = 50_000;
const known = new Map<string, Evidence>();

/** Remembered, so that an edit in `dev` reads one description. */
export function evidenceOf(name: string, description: string): Evidence {
  const key = `${name}\n${description}`;
  if (known.size === MOST_KNOWN) known.clear();
  const evidence = known.get(key) ?? read(name, catalogFields({ name, description }).description ?? '');
  known.set(key, evidence);
  return evidence;
}

function read(name: string, description: string): Evidence {
  const opening = LONGEST_OPENING.exec(description.split(OPENING_END, 1)[0] ?? '')?.[0] ?? '';
  const [named, opened, described] = [wordsIn(name), wordsIn(opening), wordsIn(description)];
  const phrases = new Map<string, Phrase>();
  for (const words of [named, opened]) {
    const inName = words === named;
    const add = (stem: string, written: string | undefined) =>
      phrases.has(stem) || phrases.set(stem, { stem, written, inName });
    words.forEach(({ stem }, at) => {
      if (!stem) return;
      const uses = described.flatMap((word, place) => (word.stem === stem ? [place] : []));
      // A capital at the very start says nothing of how the word is written.
      const [word, after] = described.slice(uses.find((place) => place > 0) ?? uses[0] ?? Infinity);
      const next = words[at + 1]?.stem;
      // A word that is never used without the next, as "power" in "Power BI", means nothing alone.
      if (inName && next && word && uses.every((place) => described[place + 1]?.stem === next))
        add(`${stem} ${next}`, `${word.run} ${after?.run}`);
      else add(stem, word?.run);
    });
  }
  const terms = new Set([...named, ...described].flatMap(({ stem }) => stem || []));
  return { phrases: [...phrases.values()], subjects: subjectsIn(name, opening), terms: [...terms] };
}

/** A stop word or a number has no stem. */
function wordsIn(text: string): { run: string; stem: string }[] {
  return runsOf(segmentWords(text)).map((run) => {
    const word = fold(run);
    return { run, stem: STOP_WORDS.has(word) || /^\d/.test(word) ? '' : termOf(word) };
  });
}
