import type { Skill } from '../model/skill.ts';
import { outlineFields } from './fields.ts';
import { tellingTerms, weighTerms, type Term } from './weigh-terms.ts';

const MOST_SIMILAR = 4;
/** The cosine below which two skills share only chance words. */
const LEAST_LIKENESS = 0.1;
// A skill meets at most TERMS × SKILLS_PER_TERM others, so the work grows in line with the library.
const TERMS = 40;
const SKILLS_PER_TERM = 40;

/** For each skill the few most like it, best first; none where nothing is alike. */
export function similarSkills(skills: readonly Skill[]): Map<Skill, Skill[]> {
  const vectors = weighTerms(skills.map(outlineFields)).map((terms) => {
    const shared = tellingTerms(
      terms.filter(({ term }) => term.frequency > 1),
      TERMS,
    );
    const length = Math.hypot(...shared.map(({ term, strength }) => strength * term.rarity));
    return shared.map(({ term, strength }) => ({ term, weight: (strength * term.rarity) / length }));
  });

  const holders = new Map<Term, { skill: Skill; weight: number }[]>();
  skills.forEach((skill, at) => {
    for (const { term, weight } of vectors[at] ?? []) {
      const list = holders.get(term);
      if (list) list.push({ skill, weight });
      else holders.set(term, [{ skill, weight }]);
    }
  });
  for (const list of holders.values())
    list.sort((left, right) => right.weight - left.weight).splice(SKILLS_PER_TERM);

  return new Map(
    skills.map((skill, at) => {
      const likeness = new Map<Skill, number>();
      for (const { term, weight } of vectors[at] ?? []) {
        for (const other of holders.get(term) ?? []) {
          likeness.set(other.skill, (likeness.get(other.skill) ?? 0) + weight * other.weight);
        }
      }
      const alike = [...likeness]
        .filter(([other, cosine]) => other !== skill && cosine >= LEAST_LIKENESS)
        .sort((left, right) => right[1] - left[1]);
      return [skill, alike.slice(0, MOST_SIMILAR).map(([other]) => other)];
    }),
  );
}
