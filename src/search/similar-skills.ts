import { oncePer, remembered } from '../model/lazy.ts';
import { NEED_MARK } from './search-index.ts';
import { rarityOf, type SkillTerms } from './skill-terms.ts';

const MOST_SIMILAR = 4;
/** The cosine below which two skills share only chance words. */
const LEAST_LIKENESS = 0.12;
// A skill's terms meet those of at most TERMS × SKILLS_PER_TERM others, however large the library.
const TERMS = 48;
const SKILLS_PER_TERM = 40;

/** The skills that have a term, and its strength in each. These are numbers, since `dev` makes them anew at each save. */
interface Term {
  mass: number;
  skills: number[];
  strengths: number[];
}

/** Gives, for a skill's place in `parts`, the places of the few skills most like it, best first. */
export function similarSkills(parts: readonly SkillTerms[]): (skill: number) => number[] {
  const terms = new Map<string, Term>();
  for (const [skill, part] of parts.entries()) {
    for (const [text, strength] of strongestOf(part)) {
      let term = terms.get(text);
      if (!term) terms.set(text, (term = { mass: 0, skills: [], strengths: [] }));
      term.mass += strength;
      term.skills.push(skill);
      term.strengths.push(strength);
    }
  }
  const rarity = ({ mass }: Term) => rarityOf(mass, parts.length);
  const lengths = new Float64Array(parts.length);
  // A term that no other skill has says nothing of likeness.
  for (const term of terms.values()) {
    const weight = term.skills.length > 1 ? rarity(term) : 0;
    term.skills.forEach((skill, at) => {
      lengths[skill] = (lengths[skill] ?? 0) + (weight * (term.strengths[at] ?? 0)) ** 2;
    });
  }
  const foremostUses = remembered(({ skills, strengths }: Term) =>
    skills
      .map((skill, at) => ({ skill, strength: strengths[at] ?? 0 }))
      .sort((left, right) => right.strength - left.strength)
      .slice(0, SKILLS_PER_TERM),
  );

  return (skill) => {
    const products = new Float64Array(parts.length);
    for (const [text, strength] of parts[skill] ? strongestOf(parts[skill]) : []) {
      const term = terms.get(text) as Term;
      const weight = strength * rarity(term) ** 2;
      for (const use of foremostUses(term))
        products[use.skill] = (products[use.skill] ?? 0) + weight * use.strength;
    }
    const alike: { other: number; cosine: number }[] = [];
    for (let other = 0; other < products.length; other++) {
      const cosine = (products[other] ?? 0) / Math.sqrt((lengths[skill] ?? 0) * (lengths[other] ?? 0));
      if (other !== skill && cosine >= LEAST_LIKENESS) alike.push({ other, cosine });
    }
    return alike
      .sort((left, right) => right.cosine - left.cosine)
      .slice(0, MOST_SIMILAR)
      .map(({ other }) => other);
  };
}

const strongestOf = oncePer(({ strengths }: SkillTerms) => {
  const strongest: [term: string, strength: number][] = [];
  for (const [strength, group] of strengths) {
    for (const spelled of group.split(' ', TERMS - strongest.length)) {
      const end = spelled.indexOf('/');
      if (!spelled.startsWith(NEED_MARK))
        strongest.push([end === -1 ? spelled : spelled.slice(0, end), strength]);
    }
    if (strongest.length === TERMS) break;
  }
  return strongest;
});
