import { inspectSkill } from '../../capabilities/inspect.ts';
import { onlyInstructs } from '../../capabilities/summary.ts';
import { FILTER_NAMES, FILTERS, groupName, type Facets, type FilterName } from '../../model/filters.ts';
import type { Library } from '../../model/library.ts';
import type { Skill } from '../../model/skill.ts';
import { compareText, truncate } from '../../model/text.ts';
import { topicsOf, topicsOfSkill } from '../../search/topics/topics.ts';

export interface Filter {
  name: FilterName;
  label: string;
  /** The commonest first. */
  values: { value: string; label: string; count: number }[];
  /** The page has links to these, so the menu shows only once an address chooses from it. */
  isShownElsewhere?: boolean;
}

/** Rarer values are still reached from the skills that have them. */
const MOST_FILTER_VALUES = 200;
/** Only a link chooses a layer: readers know it by its sources. */
const MENUS = FILTER_NAMES.filter((name) => name !== 'layer');

/** What the catalog's filters know of a skill. A category stands in where folders give no group. */
export function facetsOf(skill: Skill, library: Library): Facets {
  const group = skill.group || skill.category;
  return {
    topic: topicsOfSkill(skill, library).map(({ slug }) => slug),
    group: group ? [group] : [],
    tag: [...new Set(skill.tags.map((tag) => tag.toLowerCase()))],
    owner: [...new Set(skill.owner?.split(/\s*,\s*|\s+(?=@)/).filter(Boolean))],
    source: skill.vendored ? [skill.vendored.source.slug] : [],
    layer: [skill.layer],
    does: onlyInstructs(inspectSkill(library, skill)) ? ['only instructs'] : [],
  };
}

/** A filter that cannot narrow the list is left out, and so is the topic that the list is of. */
export function filtersOf(skills: Skill[], library: Library, ownTopic?: string): Filter[] {
  const named = { topic: topicsOf(library), source: library.upstream };
  const facets = skills.map((skill) => facetsOf(skill, library));
  return MENUS.flatMap((name) => {
    const counts = new Map<string, number>();
    for (const value of facets.flatMap((facet) => facet[name]))
      counts.set(value, (counts.get(value) ?? 0) + 1);
    if (name === 'topic' && ownTopic) counts.delete(ownTopic);
    function labelOf(value: string): string {
      if (name === 'group') return groupLabel(value, [...counts.keys()]);
      const own =
        name === 'topic' || name === 'source' ? named[name].find(({ slug }) => slug === value) : undefined;
      return own?.name ?? value;
    }
    const values = Array.from(counts, ([value, count]) => ({ value, count }))
      .sort((left, right) => right.count - left.count || compareText(left.value, right.value))
      .slice(0, MOST_FILTER_VALUES)
      .map((each) => ({ ...each, label: truncate(labelOf(each.value), 40) }));
    return values.some(({ count }) => count < skills.length) ? [{ name, label: FILTERS[name], values }] : [];
  });
}

/** Only groups that share a name need the folder above it. */
function groupLabel(group: string, groups: string[]): string {
  const isShared = groups.some((other) => other !== group && groupName(other) === groupName(group));
  return isShared ? group.split('/').slice(-2).join(' › ') : groupName(group);
}
