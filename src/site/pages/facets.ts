import type { Skill } from '../../model/skill.ts';
import type { Filter } from './page.ts';

/** What the catalog's filters know of a skill. A category stands in where folders give no group. */
export function facetsOf(skill: Skill): Record<Filter['name'], string[]> {
  const group = skill.group || skill.category;
  return {
    group: group ? [group] : [],
    tag: [...new Set(skill.tags.map((tag) => tag.toLowerCase()))],
    layer: [skill.layer],
  };
}

export const filterQuery = (name: Filter['name'], value: string) =>
  `?${new URLSearchParams({ [name]: value })}`;
