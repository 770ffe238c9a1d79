import type { Facets } from '../../model/filters.ts';
import { plural } from '../../model/text.ts';
import { collectionAddress, SEARCH_ADDRESS, topicAddress } from '../../publish/addresses.ts';
import { ready } from '../../publish/recipe.ts';
import type { RouteKind } from '../../publish/route.ts';
import { topicsOf } from '../../search/topics/topics.ts';
import { facetsOf, filtersOf, type Filter } from '../pages/facets.ts';
import { pageRoute, type Page } from '../pages/page.ts';
import { contentsOf, pluginLink } from '../pages/plugin-card.ts';
import type { Site } from '../site.ts';

export interface SearchPage extends Page {
  kind: 'Search';
  filters: Filter[];
}

/** A page that search finds by its name. */
export interface NamedPage {
  kind: 'topic' | 'collection' | 'plugin';
  name: string;
  href: string;
  /** Such as "2 skills". */
  contents: string[];
}

/** What the browser needs to search, apart from the indexes. */
export interface SearchCatalog {
  facets: [slug: string, facets: Facets][];
  pages: NamedPage[];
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
      { path: `${SEARCH_ADDRESS}catalog.json`, plan: () => ready(JSON.stringify(searchCatalog(site))) },
    ];
  },
};

function searchCatalog(site: Site): SearchCatalog {
  const { library, addresses, collections } = site;
  const ownFirst = library.plugins.toSorted((left, right) => Number(!!left.remote) - Number(!!right.remote));
  return {
    facets: library.skills.map((skill) => [skill.slug, facetsOf(skill, library)]),
    pages: [
      ...collections.map((collection) => ({
        kind: 'collection' as const,
        name: collection.title,
        href: addresses.href(collectionAddress(collection)),
        contents: [plural(collection.skills.length, 'skill')],
      })),
      ...ownFirst.map((plugin) => ({
        kind: 'plugin' as const,
        ...pluginLink(site, plugin),
        contents: contentsOf(plugin),
      })),
      // Last, since a topic may only repeat a plugin.
      ...topicsOf(library).map((topic) => ({
        kind: 'topic' as const,
        name: topic.name,
        href: addresses.href(topicAddress(topic)),
        contents: [plural(topic.skills.length, 'skill')],
      })),
    ],
  };
}
