import { SEARCH_ADDRESS } from '../../publish/addresses.ts';
import { ready } from '../../publish/recipe.ts';
import type { RouteKind } from '../../publish/route.ts';
import { facetsOf, filtersOf, type Filter } from '../pages/facets.ts';
import { pageRoute, type Page } from '../pages/page.ts';
import type { Site } from '../site.ts';

export interface SearchPage extends Page {
  kind: 'Search';
  filters: Filter[];
}

export const searchRoutes: RouteKind<Site> = {
  ofSite(site) {
    const { skills } = site.library;
    const page = pageRoute<SearchPage>(site, SEARCH_ADDRESS, () => ({
      kind: 'Search',
      title: 'Search',
      unlisted: true,
      filters: filtersOf(skills, site.library),
    }));
    return [
      // The page is empty until someone searches, so it stays out of the sitemap.
      { ...page, address: undefined },
      {
        path: `${SEARCH_ADDRESS}facets.json`,
        plan: () => ready(JSON.stringify(skills.map((skill) => [skill.slug, facetsOf(skill, site.library)]))),
      },
    ];
  },
};
