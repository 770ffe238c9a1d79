import type { Skill } from '../../model/skill.ts';
import { rawSkillPath, skillAddress, withLinksAddress, zipPath } from '../../publish/addresses.ts';
import { installProblem, linkedSkills } from '../../publish/installable.ts';
import type { Site } from '../site.ts';

/** The ways to get a skill. */
export interface InstallOptions {
  address: string;
  /** Why the `skills` client cannot install it. */
  problem?: string;
  zipHref: string;
  markdownHref: string;
  /** Set where it links to other skills. */
  withLinks?: { address: string; names: string[] };
}

export function installOptions({ addresses }: Site, skill: Skill): InstallOptions {
  const names = linkedSkills(skill).map(({ name }) => name);
  return {
    address: skillAddress(skill),
    problem: installProblem(skill)?.reason,
    zipHref: addresses.href(zipPath(skill)),
    markdownHref: addresses.href(rawSkillPath(skill)),
    withLinks: names.length > 0 ? { address: withLinksAddress(skill), names } : undefined,
  };
}
