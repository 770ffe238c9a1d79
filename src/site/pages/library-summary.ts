import type { Layer } from '../../model/skill.ts';
import { tokenCost, type TokenCost } from '../../model/tokens.ts';
import { collectionAddress, skillAddress } from '../../publish/addresses.ts';
import { isInstallable } from '../../publish/installable.ts';
import type { Site } from '../site.ts';
import { skillLink, type SkillLink } from './skill-row.ts';

/** What the built-in guides say of the library. */
export interface LibrarySummary {
  skillCount: number;
  skillsIn: Record<Layer, number>;
  sourceCount: number;
  tokens: TokenCost;
  /** The install address of some skill. */
  example?: string;
  collections: { title: string; address: string }[];
  overrides: SkillLink[];
}

export function librarySummary(site: Site): LibrarySummary {
  const { skills, upstream } = site.library;
  const costs = skills.map(tokenCost);
  const total = (stage: keyof TokenCost) => costs.reduce((sum, cost) => sum + cost[stage], 0);
  const countIn = (layer: Layer) => skills.filter((skill) => skill.layer === layer).length;
  const example = skills.find(isInstallable);
  return {
    skillCount: skills.length,
    skillsIn: { base: countIn('base'), library: countIn('library') },
    sourceCount: upstream.length,
    tokens: { always: total('always'), onUse: total('onUse'), onDemand: total('onDemand') },
    example: example && skillAddress(example),
    collections: site.collections.map((each) => ({ title: each.title, address: collectionAddress(each) })),
    overrides: skills.filter((skill) => skill.overrides.length > 0).map((skill) => skillLink(site, skill)),
  };
}
