import { licensePlaces } from '../../library/licenses.ts';
import type { Skill } from '../../model/skill.ts';
import { tokenCost, type TokenCost } from '../../model/tokens.ts';
import type { Site } from '../site.ts';
import { licenseView, type LicenseView } from './license-view.ts';

type Fields = 'version' | 'author' | 'owner' | 'compatibility' | 'userOnly' | 'installed';

/** What the top of a skill's page states about it. */
export interface SkillFacts extends Pick<Skill, Fields> {
  license?: LicenseView;
  /** Set on a vendored skill. */
  source?: { name: string; slug: string; pin: string };
  isOverride: boolean;
  isPatched: boolean;
  tokens: TokenCost;
}

export async function skillFacts(site: Site, skill: Skill): Promise<SkillFacts> {
  const { version, author, owner, compatibility, userOnly, installed } = skill;
  const source = skill.vendored?.source;
  return {
    version,
    license: await licenseView(site, licensePlaces(site.library, skill)),
    author,
    owner: owner ?? source?.owner,
    compatibility,
    userOnly,
    installed,
    source: source && {
      name: source.name,
      slug: source.slug,
      pin: source.pin,
    },
    isOverride: skill.overrides.length > 0,
    isPatched: Boolean(skill.vendored?.patch),
    tokens: tokenCost(skill),
  };
}
