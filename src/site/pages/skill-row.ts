import { oncePer, oncePerKey } from '../../model/lazy.ts';
import { uniqueNamer } from '../../model/plugin.ts';
import { scriptsOf } from '../../model/scripts.ts';
import type { Facets } from '../../model/filters.ts';
import type { Skill } from '../../model/skill.ts';
import type { Site } from '../site.ts';
import { facetsOf } from './facets.ts';

export interface SkillLink {
  name: string;
  href: string;
}

/** A skill in a list. */
export interface SkillRow extends SkillLink {
  description: string;
  facets: Facets;
  layer: Skill['layer'];
  userOnly: boolean;
  deprecated: boolean;
  /** Of the body of its SKILL.md. */
  tokens: number;
  fileCount: number;
  scriptCount: number;
  /** The day of its last commit, where git knows it. */
  updated?: string;
  /** The same in seconds, to sort by. */
  commitTime?: number;
}

/** A row with a remark that only one list makes. */
export interface MarkedRow extends SkillRow {
  mark?: { text: string; tone?: 'warning' };
}

const namerOf = oncePer(({ library }: Site) => uniqueNamer(library.skills));

/** A skill that shares its name with one from elsewhere is called `source:name` or `plugin:name`. */
export function skillLink(site: Site, skill: Skill): SkillLink {
  return {
    name: skill.plugins.length > 0 || skill.vendored ? namerOf(site)(skill) : skill.name,
    href: site.addresses.skill(skill),
  };
}

// A skill is in several lists.
export const skillRow = oncePerKey(rowOf);

function rowOf(site: Site, skill: Skill): SkillRow {
  return {
    ...skillLink(site, skill),
    description: skill.description,
    facets: facetsOf(skill, site.library),
    layer: skill.layer,
    userOnly: skill.userOnly,
    deprecated: skill.deprecation !== undefined,
    tokens: skill.entry.document.tokens.body,
    fileCount: skill.files.length,
    scriptCount: scriptsOf(skill).length,
    updated: site.lastUpdated(skill.files),
    commitTime: site.lastCommitTime(skill.files),
  };
}
