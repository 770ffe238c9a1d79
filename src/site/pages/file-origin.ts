import type { Skill, SkillFile } from '../../model/skill.ts';
import { historyAddress } from '../../publish/addresses.ts';
import type { Site } from '../site.ts';

/** Where a page's file is kept, and when it last changed. */
export interface FileOrigin {
  href?: string;
  /** An edit to a vendored file would break its lock. */
  isEditable: boolean;
  updated?: string;
  /** The skill's history page, where the site has one. */
  historyHref?: string;
}

/** `href` leads to the first of the files. */
export function originOf(site: Site, skill: Skill, files: SkillFile[]): FileOrigin {
  const isEditable = skill.layer === 'library';
  const href = files[0] && site.sourceOf(isEditable ? 'edit' : 'blob', files[0].location);
  const historyHref = site.library.config.history ? site.addresses.href(historyAddress(skill)) : undefined;
  return { href, isEditable, updated: site.lastUpdated(files), historyHref };
}
