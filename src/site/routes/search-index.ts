import { SEARCH_INDEX_PATH } from '../../publish/addresses.ts';
import { recipe, shared } from '../../publish/recipe.ts';
import type { RouteKind } from '../../publish/route.ts';
import { entriesOf, indexEntries, type IndexEntry } from '../../search/build-index.ts';
import type { Site } from '../site.ts';

const searchIndex = recipe('search index', (entries: IndexEntry[]) => JSON.stringify(indexEntries(entries)), {
  sizeOf: (entries) => entries.reduce((sum, { fields }) => sum + (fields.prose?.length ?? 0), 0),
});

export const searchIndexRoutes: RouteKind<Site> = {
  ofSite: ({ library }) => [
    {
      path: SEARCH_INDEX_PATH,
      isSlow: true,
      // Hashed one by one, since the JSON of all entries is as large as the library.
      plan: () => searchIndex(entriesOf(library.skills).map((entry) => shared<IndexEntry>(entry))),
    },
  ],
};
