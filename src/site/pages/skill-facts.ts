import { scriptsOf, type Skill } from '../../model/skill.ts';
import { tokenCost, type TokenCost } from '../../model/tokens.ts';

type Fields = 'version' | 'license' | 'author' | 'compatibility' | 'userOnly' | 'allowedTools';

/** What the top of a skill's page states about it. */
export interface SkillFacts extends Pick<Skill, Fields> {
  /** Set on the base layer. */
  source?: { name: string; slug: string; pin: string; license?: string; hasLicenseText: boolean };
  isOverride: boolean;
  isPatched: boolean;
  scriptCount: number;
  tokens: TokenCost;
}

export function skillFacts(skill: Skill): SkillFacts {
  const { version, license, author, compatibility, userOnly, allowedTools } = skill;
  const source = skill.vendored?.source;
  return {
    version,
    license,
    author,
    compatibility,
    userOnly,
    allowedTools,
    source: source && {
      name: source.name,
      slug: source.slug,
      pin: source.pin,
      license: source.license,
      hasLicenseText: source.licenseFiles.length > 0,
    },
    isOverride: skill.overrides.length > 0,
    isPatched: Boolean(skill.vendored?.patch),
    scriptCount: scriptsOf(skill).length,
    tokens: tokenCost(skill),
  };
}
