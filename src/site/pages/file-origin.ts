import type { Skill, SkillFile } from '../../model/skill.ts';
import type { Site } from '../site.ts';

/** Where a page's file is kept, and when it last changed. */
export interface FileOrigin {
  href?: string;
  /** An edit to a vendored file would break its lock. */
  isEditable: boolean;
  updated?: string;
}

/** `href` leads to the first of the files. */
export function originOf(site: Site, skill: Skill, files: SkillFile[]): FileOrigin {
  const isEditable = skill.layer === 'library';
  const href = files[0] && site.sourceOf(isEditable ? 'edit' : 'blob', files[0].location);
  return { href, isEditable, updated: site.lastUpdated(files) };
}
