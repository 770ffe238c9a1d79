import { remembered } from '../model/lazy.ts';
import { NEED_MARK } from './search-index.ts';
import { rarityOf, type SkillTerms } from './skill-terms.ts';

const MOST_SIMILAR = 4;
/** The cosine below which two skills share only chance words. */
const LEAST_LIKENESS = 0.12;
// A skill's terms meet those of at most TERMS × SKILLS_PER_TERM others, however large the library.
const TERMS = 48;
const SKILLS_PER_TERM = 40;

interface Use {
  skill: number;
  strength: number;
}

interface Term {
  mass: number;
  uses: Use[];
}

/** Gives, for a skill's place in `parts`, the places of the few skills most like it, best first. */
export function similarSkills(parts: readonly SkillTerms[]): (skill: number) => number[] {
  const termOf = remembered<string, Term>(() => ({ mass: 0, uses: [] }));
  const vectors = parts.map((part, skill) =>
    strongestOf(part).map(([text, strength]) => {
      const term = termOf(text);
      term.mass += strength;
      term.uses.push({ skill, strength });
      return { term, strength };
    }),
  );
  const rarity = ({ mass }: Term) => rarityOf(mass, parts.length);
  // A term that no other skill has says nothing of likeness.
  const lengths = vectors.map((vector) =>
    vector.reduce((sum, { term, strength }) => sum + (term.uses[1] ? (rarity(term) * strength) ** 2 : 0), 0),
  );
  const foremostUses = remembered(({ uses }: Term) =>
    uses.toSorted((left, right) => right.strength - left.strength).slice(0, SKILLS_PER_TERM),
  );

  return (skill) => {
    const products = new Float64Array(parts.length);
    for (const { term, strength } of vectors[skill] ?? []) {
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

function strongestOf({ strengths }: SkillTerms): [term: string, strength: number][] {
  const strongest: [string, number][] = [];
  for (const [strength, group] of strengths) {
    for (const spelled of group.split(' ', TERMS - strongest.length)) {
      const end = spelled.indexOf('/');
      if (!spelled.startsWith(NEED_MARK))
        strongest.push([end === -1 ? spelled : spelled.slice(0, end), strength]);
    }
    if (strongest.length === TERMS) break;
  }
  return strongest;
}
