import { inspectSkill } from '../../capabilities/inspect.ts';
import { onlyInstructs } from '../../capabilities/summary.ts';
import type { Library } from '../../model/library.ts';
import type { Skill } from '../../model/skill.ts';
import { compareText, truncate } from '../../model/text.ts';
import { topicsOf, topicsOfSkill } from '../../search/topics/topics.ts';

export interface Filter {
  /** Its parameter in the URL. */
  name: 'topic' | 'group' | 'tag' | 'owner' | 'layer' | 'does';
  label: string;
  /** The commonest first. */
  values: { value: string; label: string; count: number }[];
}

export type Facets = Record<Filter['name'], string[]>;

/** Rarer values are still reached from the skills that have them. */
const MOST_FILTER_VALUES = 200;
const LABELS: [Filter['name'], string][] = [
  ['topic', 'Topic'],
  ['group', 'Group'],
  ['tag', 'Tag'],
  ['owner', 'Owner'],
  ['layer', 'Layer'],
  ['does', 'Does'],
];

/** What the catalog's filters know of a skill. A category stands in where folders give no group. */
export function facetsOf(skill: Skill, library: Library): Facets {
  const group = skill.group || skill.category;
  return {
    topic: topicsOfSkill(skill, library).map(({ slug }) => slug),
    group: group ? [group] : [],
    tag: [...new Set(skill.tags.map((tag) => tag.toLowerCase()))],
    owner: [...new Set(skill.owner?.split(/\s*,\s*|\s+(?=@)/).filter(Boolean))],
    layer: [skill.layer],
    does: onlyInstructs(inspectSkill(library, skill)) ? ['only instructs'] : [],
  };
}

export const filterQuery = (name: Filter['name'], value: string) =>
  `?${new URLSearchParams({ [name]: value })}`;

/** A filter that cannot narrow the list is left out, and so is the topic that the list is of. */
export function filtersOf(skills: Skill[], library: Library, ownTopic?: string): Filter[] {
  const topicNames = new Map(topicsOf(library).map(({ slug, name }) => [slug, name]));
  const facets = skills.map((skill) => facetsOf(skill, library));
  return LABELS.flatMap(([name, label]) => {
    const counts = new Map<string, number>();
    for (const value of facets.flatMap((facet) => facet[name]))
      counts.set(value, (counts.get(value) ?? 0) + 1);
    if (name === 'topic' && ownTopic) counts.delete(ownTopic);
    const labelOf = (value: string) => truncate((name === 'topic' && topicNames.get(value)) || value, 40);
    const values = Array.from(counts, ([value, count]) => ({ value, label: labelOf(value), count }))
      .sort((left, right) => right.count - left.count || compareText(left.value, right.value))
      .slice(0, MOST_FILTER_VALUES);
    return values.some(({ count }) => count < skills.length) ? [{ name, label, values }] : [];
  });
}
