import { allFields, disclaimerOf, FIELDS, type Field, type Fields, type SkillText } from './fields.ts';
import { STOP_WORDS } from './stop-words.ts';
import { subjectsIn } from './topics/find-subjects.ts';
import { needsIn } from './vocabulary/links.ts';
import { camelParts, runsOf, termOf, termsOf, wordsOfRun } from './words.ts';

/** One skill's part of the search index: plain JSON that depends on no other skill. */
export interface SkillTerms {
  /**
   * The terms, strongest first, with those of one strength joined by spaces. A strength runs from 0 to 1, and says how
   * much the skill is about a term. A term is followed by its other spellings, as in `optim/optimize/optimizing`.
   */
  strengths: [strength: number, terms: string][];
  /** The terms of what the skill says that it is not for, joined by spaces. */
  disclaimed: string;
}

export function skillTerms(skill: SkillText): SkillTerms {
  const fields = allFields(skill);
  // So "security" finds a skill about threat models, as the topic of that name does.
  const subjects = subjectsIn(skill.name, fields.description ?? '').filter(({ isAmbiguous }) => !isAmbiguous);
  fields.subjects = [...new Set(subjects.map(({ subject }) => subject.names[0]))].join(' ');
  const claimed = new Set(termsOf(`${fields.name} ${fields.description}`));
  const disclaimed = new Set(termsOf(disclaimerOf(skill)).filter((term) => !claimed.has(term)));
  return {
    strengths: byStrength([...countWords(fields), ...countNeeds(fields)]),
    disclaimed: [...disclaimed].join(' '),
  };
}

/** BM25's k1: the weighted count at which a term has half of its full strength. */
const SATURATION = 2.5;
const STRENGTH_STEPS = 512;

export function byStrength(counts: Iterable<[term: string, count: number]>): SkillTerms['strengths'] {
  const groups = new Map<number, string[]>();
  for (const [term, count] of counts) {
    const step = Math.floor((STRENGTH_STEPS * count) / (count + SATURATION));
    const group = groups.get(step);
    if (group) group.push(term);
    else groups.set(step, [term]);
  }
  return [...groups]
    .sort(([left], [right]) => right - left)
    .map(([step, terms]) => [(step + 0.5) / STRENGTH_STEPS, terms.join(' ')]);
}

/** BM25F: each term, with its spellings, and its uses weighted by their fields. */
export function countWords(
  fields: Fields,
  usualLength = (field: Field) => FIELDS[field].usual,
): [term: string, count: number][] {
  const tallies = new Map<string, { spellings: string[]; count: number }>();
  for (const [field, text] of Object.entries(fields) as [Field, string][]) {
    const { weight, dilution } = FIELDS[field];
    const share = weight / (1 - dilution + (dilution * text.length) / usualLength(field));
    for (const run of runsOf(text)) {
      for (const { word, term } of readRun(run)) {
        let tally = tallies.get(term);
        if (!tally) tallies.set(term, (tally = { spellings: [term], count: 0 }));
        if (!tally.spellings.includes(word)) tally.spellings.push(word);
        tally.count += share;
      }
    }
  }
  return Array.from(tallies.values(), ({ spellings, count }) => [spellings.join('/'), count]);
}

const MOST_RUNS = 200_000;
const knownRuns = new Map<string, { word: string; term: string }[]>();

/** Most runs are repeats, within a skill and between skills, so each is folded and stemmed once. */
function readRun(run: string) {
  let words = knownRuns.get(run);
  if (words) return words;
  if (knownRuns.size === MOST_RUNS) knownRuns.clear();
  words = [...wordsOfRun(run), ...camelParts(run)]
    .filter((word) => !STOP_WORDS.has(word) && !word.includes('/'))
    .map((word) => ({ word, term: termOf(word) }));
  knownRuns.set(run, words);
  return words;
}

/** A body names many needs in passing, so only what a skill says of itself counts. */
function countNeeds(fields: Fields): Map<string, number> {
  const counts = new Map<string, number>();
  for (const field of ['name', 'description', 'labels', 'purpose'] as const) {
    const uses = needsIn(fields[field] ?? '');
    for (const term of new Set(uses)) {
      const count = FIELDS[field].weight * Math.sqrt(uses.filter((use) => use === term).length);
      counts.set(term, (counts.get(term) ?? 0) + count);
    }
  }
  return counts;
}

/**
 * BM25 would count each skill that has a term as one. But nearly every long body mentions "test" or "deploy", and few
 * are about it, so `mass` adds up their strengths.
 */
export const rarityOf = (mass: number, skillCount: number) => Math.log((skillCount + 1) / (mass + 0.5));
