import type { Concept } from './concepts/concept.ts';
import { searchConceptsIn } from './concepts/search-concepts.ts';
import { FIELDS, type Fields } from './fields.ts';
import { rarityOf, strengthOf } from './weigh-terms.ts';

/** A body names many subjects in passing, so only what a skill says of itself counts. */
const TELLING_FIELDS = ['name', 'description', 'labels', 'purpose'] as const;

export interface WeighedConcept {
  rarity: number;
  /** From the place of each skill that names the concept to how much it is about it. */
  strengths: Map<number, number>;
}

/** The concepts of the vocabulary that some skill names. */
export function weighConcepts(skills: readonly Fields[]): Map<Concept, WeighedConcept> {
  const weighed = new Map<Concept, WeighedConcept>();
  skills.forEach((fields, skill) => {
    const counts = new Map<Concept, number>();
    for (const field of TELLING_FIELDS) {
      for (const [concept, uses] of searchConceptsIn(fields[field] ?? '')) {
        counts.set(concept, (counts.get(concept) ?? 0) + FIELDS[field].weight * Math.sqrt(uses.length));
      }
    }
    for (const [concept, count] of counts) {
      const entry = weighed.get(concept) ?? { rarity: 0, strengths: new Map<number, number>() };
      weighed.set(concept, entry);
      entry.strengths.set(skill, strengthOf(count));
    }
  });
  for (const entry of weighed.values()) {
    const mass = [...entry.strengths.values()].reduce((sum, strength) => sum + strength, 0);
    entry.rarity = rarityOf(mass, skills.length);
  }
  return weighed;
}
