import { isGeneric } from '../vocabulary/generic-words.ts';
import { isUnspaced } from '../words.ts';
import { addTo, largestSize, topicSlug, type Candidate } from './candidate.ts';
import type { Evidence, Phrase } from './evidence.ts';
import type { Subject, SubjectUse } from './find-subjects.ts';

/** How alike a skill must be to the others that share a word, as a cosine, for the word to mean the same in it. */
const LEAST_LIKENESS = { ambiguous: 0.05, inName: 0.14, inOpening: 0.24, inNoName: 0.55 };

export function derivedTopics(evidence: Evidence[]): Candidate[] {
  const likeness = likenessOf(evidence);
  return [...subjectTopics(evidence, likeness), ...termTopics(evidence, likeness)];
}

/** A topic for each word that the library repeats as a subject, such as a product, or "sourdough" among recipes. */
function termTopics(evidence: Evidence[], { mentions, likenessAmong }: Likeness): Candidate[] {
  const uses = new Map<string, { phrase: Phrase; skill: number }[]>();
  evidence.forEach(({ phrases }, skill) => {
    for (const phrase of phrases) addTo(uses, phrase.stem, { phrase, skill });
  });

  return [...uses].flatMap(([stem, all]): Candidate[] => {
    const isTooShort = stem.length < (isUnspaced(stem) ? 2 : 3);
    if (all.length < 2 || isTooShort || stem.split(' ').every(isGeneric)) return [];
    const named = all.filter(({ phrase }) => phrase.inName);
    // A word that many descriptions mention in passing places only the skills that are named after it.
    const isTelling = all.length * 3 >= (mentions.get(stem) ?? 0) * 2;
    const found = isTelling ? all : named;
    const unnamed = named.length > 1 ? LEAST_LIKENESS.inOpening : LEAST_LIKENESS.inNoName;
    const likeness = likenessAmong(found.map(({ skill }) => skill));
    const kept = found.filter(
      ({ phrase, skill }) => likeness(skill) >= (phrase.inName ? LEAST_LIKENESS.inName : unnamed),
    );
    // A word that only names have is a prefix or a suffix, such as an author's name or "-pro".
    const written = kept.flatMap(({ phrase }) => phrase.written ?? []);
    const isUsed = written.length > 1 || /^[A-Z]{3,}$/.test(written[0] ?? '');
    if (kept.length < 2 || !isUsed || kept.length * 2 <= (named.length > 1 ? named : found).length) return [];
    const word = commonest(written);
    const name = /[A-Z]/.test(word) ? word : word.charAt(0).toUpperCase() + word.slice(1);
    return [
      { slug: topicSlug(word), name, source: 'term', declared: [], derived: kept.map(({ skill }) => skill) },
    ];
  });
}

/** A topic for each subject of our list that some skill names. */
function subjectTopics(evidence: Evidence[], { likenessAmong }: Likeness): Candidate[] {
  const aboutSoftware = evidence.filter(({ subjects }) =>
    subjects.some(({ subject, isAmbiguous }) => subject.isSoftware && !isAmbiguous),
  );
  const isSoftware = aboutSoftware.length * 6 >= evidence.length;
  const uses = new Map<Subject, (SubjectUse & { skill: number })[]>();
  evidence.forEach(({ subjects }, skill) => {
    for (const use of subjects)
      if (isSoftware || !use.isAmbiguous || !use.subject.isSoftware)
        addTo(uses, use.subject, { ...use, skill });
  });
  const skillsOf = (some: { skill: number }[]) => [...new Set(some.map(({ skill }) => skill))];

  function membersOf(all: (SubjectUse & { skill: number })[]): number[] {
    // Where nearly every skill mentions a subject, only those named after it are set apart by it.
    const named = all.filter(({ inName }) => inName);
    const found = skillsOf(all).length > largestSize(evidence.length) && named.length > 1 ? named : all;
    const likeness = likenessAmong(skillsOf(found));
    return skillsOf(
      found.filter(({ isAmbiguous, skill }) => !isAmbiguous || !(likeness(skill) < LEAST_LIKENESS.ambiguous)),
    );
  }

  const inChinese = evidence.filter(({ terms }) => isChinese(terms.join(''))).length * 2 > evidence.length;
  return Array.from(uses, ([{ title, names }, all]) => ({
    slug: topicSlug(title),
    name: (inChinese && names.find(isUnspaced)) || title,
    aliases: names,
    source: 'subject',
    declared: [],
    derived: membersOf(all),
  }));
}

const isChinese = (text: string) => /\p{sc=Han}{4}/u.test(text) && !/\p{sc=Hiragana}/u.test(text);

type Likeness = ReturnType<typeof likenessOf>;

function likenessOf(evidence: Evidence[]) {
  const mentions = new Map<string, number>();
  for (const { terms } of evidence)
    for (const term of terms) mentions.set(term, (mentions.get(term) ?? 0) + 1);
  const vectors: { term: string; weight: number }[][] = [];
  function vectorOf(skill: number) {
    const terms = (evidence[skill]?.terms ?? []).filter((term) => mentions.get(term) !== 1);
    const weights = terms.map((term) => Math.log((evidence.length + 1) / (mentions.get(term) ?? 1)));
    const length = Math.hypot(...weights);
    return terms.map((term, at) => ({ term, weight: (weights[at] ?? 0) / length }));
  }

  /** Gives the cosine between one of the skills and the sum of the others, or NaN where nothing can be compared. */
  function likenessAmong(skills: number[]): (skill: number) => number {
    const sum = new Map<string, number>();
    for (const skill of skills) {
      for (const { term, weight } of (vectors[skill] ??= vectorOf(skill)))
        sum.set(term, (sum.get(term) ?? 0) + weight);
    }
    const squared = [...sum.values()].reduce((total, weight) => total + weight * weight, 0);
    return (skill) => {
      const product = (vectors[skill] ?? []).reduce(
        (total, { term, weight }) => total + weight * (sum.get(term) ?? 0),
        0,
      );
      return product === 0 || skills.length === 1
        ? NaN
        : (product - 1) / Math.sqrt(squared - 2 * product + 1);
    };
  }
  return { mentions, likenessAmong };
}

function commonest(words: string[]): string {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}
