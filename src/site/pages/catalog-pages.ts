import type { Skill } from '../../model/skill.ts';
import { compareText } from '../../model/text.ts';
import { catalogAddress, WHOLE_CATALOG_ADDRESS } from '../addresses.ts';
import type { Site } from '../site.ts';
import { facetsOf } from './facets.ts';
import type { Filter, PageBody } from './page.ts';

const SKILLS_PER_PAGE = 60;
/** Rarer values are still reached from the skills that have them. */
const MOST_FILTER_VALUES = 200;
const LABELS: [Filter['name'], string][] = [
  ['group', 'Group'],
  ['tag', 'Tag'],
  ['layer', 'Layer'],
];

export function catalogPages({ library: { skills }, title }: Site): Map<string, PageBody> {
  const pageCount = Math.max(1, Math.ceil(skills.length / SKILLS_PER_PAGE));
  const shared = { kind: 'catalog', filters: filtersOf(skills), pageCount } as const;
  const pages = new Map<string, PageBody>();
  for (let pageNumber = 1; pageNumber <= pageCount; pageNumber++) {
    pages.set(catalogAddress(pageNumber), {
      ...shared,
      title: pageNumber === 1 ? title : `Skills, page ${pageNumber}`,
      skills: skills.slice((pageNumber - 1) * SKILLS_PER_PAGE, pageNumber * SKILLS_PER_PAGE),
      pageNumber,
    });
  }
  if (pageCount > 1) pages.set(WHOLE_CATALOG_ADDRESS, { ...shared, title: 'Every skill', skills });
  return pages;
}

/** A filter that cannot narrow the list is left out. */
function filtersOf(skills: Skill[]): Filter[] {
  const facets = skills.map(facetsOf);
  return LABELS.flatMap(([name, label]) => {
    const counts = new Map<string, number>();
    for (const value of facets.flatMap((facet) => facet[name]))
      counts.set(value, (counts.get(value) ?? 0) + 1);
    const values = Array.from(counts, ([value, count]) => ({ value, count }))
      .sort((left, right) => right.count - left.count || compareText(left.value, right.value))
      .slice(0, MOST_FILTER_VALUES);
    return values.some(({ count }) => count < skills.length) ? [{ name, label, values }] : [];
  });
}
