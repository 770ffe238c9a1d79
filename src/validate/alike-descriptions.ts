import { perSkill } from '../library/link/skill-key.ts';
import { sha256 } from '../model/hashes.ts';
import type { Library } from '../model/library.ts';
import type { Skill } from '../model/skill.ts';
import { compareText } from '../model/text.ts';

/** The share of their words that two descriptions have in common when they compete. */
const LEAST_OVERLAP = 0.7;
/** Keeps the work in line with the library, however alike its skills are. */
const MOST_COMPARED_PER_WORD = 30;
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}#+]*/gu;
const DENSE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;
const FILLER = new Set(
  'a an and any are as ask asked at be by for from in is it of on or skill that the this to use used user when with you your'.split(
    ' ',
  ),
);

interface Entry {
  skill: Skill;
  index: number;
  words: Set<string>;
}

/** Each skill that competes with an earlier one, and that one. */
export function alikeDescriptions(skills: Skill[], remember: Library['remember']): [Skill, Skill][] {
  const pairs = remember(['alike', skills.map(hashOfWords).join()], () => [...competingPairs(skills)]);
  return pairs.map((pair) => pair.map((index) => skills[index]) as [Skill, Skill]);
}

const hashOfWords = perSkill(({ name, description, whenToUse }) =>
  sha256(JSON.stringify([name, description, whenToUse])),
);
const wordsOfSkill = perSkill(({ description, whenToUse = '' }) => wordsOf(`${description} ${whenToUse}`));

function* competingPairs(skills: Skill[]): Iterable<[number, number]> {
  const entries = skills.map((skill, index) => ({ skill, index, words: wordsOfSkill(skill) }));
  const counts = new Map<string, number>();
  for (const { words } of entries) for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  const byRarity = [...counts]
    .sort(([left, leftCount], [right, rightCount]) => leftCount - rightCount || compareText(left, right))
    .map(([word]) => word);
  const ranks = new Map(byRarity.map((word, rank) => [word, rank]));

  const holders = byRarity.map((): Entry[] => []);
  for (const entry of entries) {
    // Two sets that overlap enough must share one of the rarest words of each.
    const { size } = entry.words;
    const rarest = new Uint32Array([...entry.words].map((word) => ranks.get(word) ?? 0))
      .sort()
      .subarray(0, size - Math.ceil(size * LEAST_OVERLAP) + 1);
    const candidates = new Set<Entry>();
    for (const rank of rarest) {
      const list = holders[rank] ?? [];
      for (const other of list) candidates.add(other);
      if (list.length < MOST_COMPARED_PER_WORD) list.push(entry);
    }
    const rival = [...candidates].find((other) => compete(entry, other));
    if (rival) yield [entry.index, rival.index];
  }
}

function compete(left: Entry, right: Entry): boolean {
  let shared = 0;
  let spare = left.words.size * (1 - LEAST_OVERLAP) + 1;
  for (const word of left.words) {
    if (right.words.has(word)) shared++;
    else if (--spare < 0) return false;
  }
  if (shared < LEAST_OVERLAP * (left.words.size + right.words.size - shared)) return false;
  return left.skill.name !== right.skill.name && !hasOwnSubject(left, right) && !hasOwnSubject(right, left);
}

/** "Tests with NUnit" and "Tests with xUnit" share a pattern, but each is about something of its own. */
function hasOwnSubject({ skill }: Entry, other: Entry): boolean {
  const lead = leadOf(other.skill);
  return subjectOf(skill).some((word) => !lead.has(word));
}

const firstSentence = ({ description }: Skill) => description.split(/[.!?](?:\s|$)|。/, 1).join('');
const leadOf = perSkill((skill) => wordsOf(firstSentence(skill)));
const subjectOf = perSkill((skill) =>
  [...wordsOf(skill.name), ...namesIn(firstSentence(skill))].filter((word) => leadOf(skill).has(word)),
);

/** Words with a capital, after the first. In a Title Case sentence they tell nothing. */
function namesIn(sentence: string): Set<string> {
  const words = sentence.split(/[\s/(]+/).slice(1);
  const names = words.filter((word) => /\p{Lu}/u.test(word));
  return wordsOf(names.length < words.length ? names.join(' ') : '');
}

function wordsOf(text: string): Set<string> {
  const words = text.toLowerCase().replace(DENSE, ' $& ').match(WORD) ?? [];
  return new Set(words.filter((word) => !FILLER.has(word)).map((word) => word.replace(/(?<=\w{3})s$/, '')));
}
