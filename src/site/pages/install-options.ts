import type { Skill } from '../../model/skill.ts';
import { rawSkillPath, skillAddress, withLinksAddress, zipPath } from '../../publish/addresses.ts';
import { needsExecutableBit } from '../../publish/executable-bit.ts';
import { installProblem, linkedSkills } from '../../publish/installable.ts';
import type { Site } from '../site.ts';
import { textsWithCopy, type TextLink } from './license-view.ts';

/** The ways to get a skill. */
export interface InstallOptions {
  address: string;
  /** Why the `skills` client cannot install it. */
  problem?: string;
  /** It has a script that stops working when that client drops the executable bit. */
  needsExecutableBit: boolean;
  zipHref: string;
  markdownHref: string;
  /** The licence and notice files that come with a vendored skill. */
  licenseTexts: TextLink[];
  /** Set where it links to other skills. */
  withLinks?: { address: string; names: string[] };
}

export function installOptions(site: Site, skill: Skill): InstallOptions {
  const { addresses } = site;
  const names = linkedSkills(skill).map(({ name }) => name);
  return {
    address: skillAddress(skill),
    problem: installProblem(skill)?.reason,
    needsExecutableBit: needsExecutableBit(skill),
    zipHref: addresses.href(zipPath(skill)),
    markdownHref: addresses.href(rawSkillPath(skill)),
    licenseTexts: textsWithCopy(site, skill),
    withLinks: names.length > 0 ? { address: withLinksAddress(skill), names } : undefined,
  };
}
