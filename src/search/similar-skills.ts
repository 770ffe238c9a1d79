import type { Skill } from '../model/skill.ts';
import { outlineFields } from './fields.ts';
import { tellingTerms, termWeigher, type Term, type WeighedTerm } from './weigh-terms.ts';

const MOST_SIMILAR = 4;
/** The cosine below which two skills share only chance words. */
const LEAST_LIKENESS = 0.1;
// A skill meets at most TERMS × SKILLS_PER_TERM others, so the work grows in line with the library.
const TERMS = 40;
const SKILLS_PER_TERM = 40;

interface Candidate {
  skill: Skill;
  /** Its likeness to the skill being compared. Adding up in place is several times quicker than in a map. */
  cosine: number;
}

const weighTerms = termWeigher();

/**
 * For each skill the few most like it, best first; none where nothing is alike. An outline that an earlier call was
 * given is not read again.
 */
export function similarSkills(
  skills: readonly Skill[],
  outlines = skills.map(outlineFields),
): Map<Skill, Skill[]> {
  const vectors = weighTerms(outlines).map(unitVector);

  const holders = new Map<Term, { candidate: Candidate; weight: number }[]>();
  skills.forEach((skill, at) => {
    const candidate = { skill, cosine: 0 };
    for (const { term, weight } of vectors[at] ?? []) {
      const list = holders.get(term);
      if (list) list.push({ candidate, weight });
      else holders.set(term, [{ candidate, weight }]);
    }
  });
  for (const list of holders.values())
    list.sort((left, right) => right.weight - left.weight).splice(SKILLS_PER_TERM);

  return new Map(
    skills.map((skill, at) => {
      const met: Candidate[] = [];
      for (const { term, weight } of vectors[at] ?? []) {
        for (const holder of holders.get(term) ?? []) {
          if (holder.candidate.cosine === 0) met.push(holder.candidate);
          holder.candidate.cosine += weight * holder.weight;
        }
      }
      const alike = met
        .filter((other) => other.skill !== skill && other.cosine >= LEAST_LIKENESS)
        .sort((left, right) => right.cosine - left.cosine);
      for (const other of met) other.cosine = 0;
      return [skill, alike.slice(0, MOST_SIMILAR).map((other) => other.skill)];
    }),
  );
}

/** A term that no other skill has says nothing of likeness. */
function unitVector(terms: WeighedTerm[]): { term: Term; weight: number }[] {
  const shared = tellingTerms(
    terms.filter(({ term }) => term.frequency > 1),
    TERMS,
  );
  const length = Math.hypot(...shared.map(({ term, strength }) => strength * term.rarity));
  return shared.map(({ term, strength }) => ({ term, weight: (strength * term.rarity) / length }));
}
