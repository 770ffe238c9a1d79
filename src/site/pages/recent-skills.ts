import type { Site } from '../site.ts';
import { skillLink, type SkillLink } from './skill-row.ts';

export interface RecentSkill extends SkillLink {
  description: string;
  updated: string;
}

const MOST_RECENT = 6;

/** A skill whose date git does not know is never among them. */
export function recentSkills(site: Site): RecentSkill[] {
  return site.library.skills
    .flatMap((skill) => {
      const updated = site.lastUpdated(skill.files);
      return updated ? [{ skill, updated, time: site.lastCommitTime(skill.files) ?? 0 }] : [];
    })
    .sort((left, right) => right.time - left.time)
    .slice(0, MOST_RECENT)
    .map(({ skill, updated }) => ({ ...skillLink(site, skill), description: skill.description, updated }));
}
