import type { Relation, Skill } from '../../model/skill.ts';
import { neighbourhoodDiagram } from '../diagrams/neighbourhood.ts';
import type { Site } from '../site.ts';
import { skillLink, type SkillLink } from './skill-row.ts';

type Neighbour = SkillLink & { description: string };

export interface RelatedSkills {
  relations: (Neighbour & Pick<Relation, 'kind' | 'sentence'>)[];
  /** Picked by wording, and only for a skill that names no other. */
  similar: Neighbour[];
  /** SVG. */
  diagram?: string;
}

export function relatedSkills(site: Site, skill: Skill): RelatedSkills {
  const neighbour = (other: Skill) => ({ ...skillLink(site, other), description: other.description });
  const namesOthers = skill.relations.some(({ kind }) => kind === 'names' || kind === 'defers-to');
  const isRelated = (other: Skill) => skill.relations.some((relation) => relation.skill === other);
  const similar = namesOthers ? [] : site.similarTo(skill).filter((other) => !isRelated(other));
  return {
    relations: skill.relations.map(({ kind, sentence, skill: other }) => ({
      ...neighbour(other),
      kind,
      sentence,
    })),
    similar: similar.map(neighbour),
    diagram: neighbourhoodDiagram(skill, site.addresses),
  };
}
