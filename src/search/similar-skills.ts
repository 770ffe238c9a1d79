import { NEED_MARK } from './search-index.ts';
import { rarityOf, type SkillTerms } from './skill-terms.ts';

const MOST_SIMILAR = 4;
/** The cosine below which two skills share only chance words. */
const LEAST_LIKENESS = 0.12;
// A skill meets at most TERMS × SKILLS_PER_TERM others, so the work grows in line with the library.
const TERMS = 48;
const SKILLS_PER_TERM = 40;

interface Term {
  mass: number;
  skills: number[];
  strengths: number[];
  /** The places in `skills` of those that are most about it. Worked out when first needed. */
  foremost?: number[];
}

/** Gives, for a skill's place in `parts`, the places of the few skills most like it, best first. */
export function similarSkills(parts: readonly SkillTerms[]): (skill: number) => number[] {
  const all = new Map<string, Term>();
  const lengths = new Float64Array(parts.length);
  parts.forEach((part, skill) => {
    forStrongest(part, (text, strength) => {
      let term = all.get(text);
      if (!term) all.set(text, (term = { mass: 0, skills: [], strengths: [] }));
      term.mass += strength;
      term.skills.push(skill);
      term.strengths.push(strength);
    });
  });
  for (const { mass, skills, strengths } of all.values()) {
    const rarity = rarityOf(mass, parts.length);
    // A term that no other skill has says nothing of likeness.
    if (skills.length === 1) continue;
    skills.forEach(
      (skill, at) => (lengths[skill] = (lengths[skill] ?? 0) + (rarity * (strengths[at] ?? 0)) ** 2),
    );
  }

  return (skill) => {
    const products = new Map<number, number>();
    forStrongest(parts[skill], (text, strength) => {
      const term = all.get(text);
      if (!term) return;
      const { mass, skills, strengths } = term;
      const weight = strength * rarityOf(mass, parts.length) ** 2;
      term.foremost ??= [...skills.keys()]
        .sort((left, right) => (strengths[right] ?? 0) - (strengths[left] ?? 0))
        .slice(0, SKILLS_PER_TERM);
      for (const at of term.foremost) {
        const other = skills[at] ?? skill;
        products.set(other, (products.get(other) ?? 0) + weight * (strengths[at] ?? 0));
      }
    });
    const alike: { other: number; cosine: number }[] = [];
    for (const [other, product] of products) {
      const cosine = product / Math.sqrt((lengths[skill] ?? 0) * (lengths[other] ?? 0));
      if (other !== skill && cosine >= LEAST_LIKENESS) alike.push({ other, cosine });
    }
    return alike
      .sort((left, right) => right.cosine - left.cosine)
      .slice(0, MOST_SIMILAR)
      .map(({ other }) => other);
  };
}

function forStrongest(part: SkillTerms | undefined, visit: (term: string, strength: number) => void): void {
  let left = TERMS;
  for (const [strength, group] of part?.strengths ?? []) {
    for (const spelled of group.split(' ', left)) {
      if (spelled.startsWith(NEED_MARK)) continue;
      const end = spelled.indexOf('/');
      visit(end === -1 ? spelled : spelled.slice(0, end), strength);
      left--;
    }
    if (left === 0) return;
  }
}
