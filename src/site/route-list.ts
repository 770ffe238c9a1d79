import { ready } from '../publish/recipe.ts';
import type { RouteKind } from '../publish/route.ts';
import type { Site } from './site.ts';
import { NOT_FOUND_PATH } from '../publish/addresses.ts';
import { pageRoute } from './pages/page.ts';
import { agentRoutes } from '../publish/agent-routes.ts';
import { marketplaceRoutes } from '../publish/marketplace/marketplace.ts';
import { catalogRoutes } from './routes/catalog.ts';
import { collectionRoutes } from './routes/collection.ts';
import { fileRoutes } from './routes/file.ts';
import { fullTextRoutes } from './routes/full-text.ts';
import { guideRoutes } from './routes/guide.ts';
import { healthRoutes } from './routes/health.ts';
import { historyRoutes } from './routes/history.ts';
import { licenseRoutes } from './routes/license.ts';
import { pluginRoutes } from './routes/plugin.ts';
import { retiredRoutes } from './routes/retired.ts';
import { searchIndexRoutes } from './routes/search-index.ts';
import { searchRoutes } from './routes/search.ts';
import { sharedNameRoutes } from './routes/shared-name.ts';
import { skillRoutes } from './routes/skill.ts';
import { topicRoutes } from './routes/topic.ts';
import { sourceRoutes } from './routes/source.ts';

const assetRoutes: RouteKind<Site> = {
  ofSite: ({ assets }) =>
    Array.from(assets.files, ([path, content]) => ({ path, plan: () => ready(content) })),
};

const notFoundRoutes: RouteKind<Site> = {
  ofSite: (site) => [
    pageRoute(site, NOT_FOUND_PATH, () => ({ kind: 'NotFound', title: 'Page not found', unlisted: true })),
  ],
};

/** In the order of the sitemap. It holds 50,000 addresses, so supporting files and history are the last of the pages. */
export const routeKinds: RouteKind<Site>[] = [
  catalogRoutes,
  skillRoutes,
  pluginRoutes,
  collectionRoutes,
  topicRoutes,
  guideRoutes,
  healthRoutes,
  sourceRoutes,
  licenseRoutes,
  fileRoutes,
  historyRoutes,
  searchRoutes,
  notFoundRoutes,
  sharedNameRoutes,
  retiredRoutes,
  assetRoutes,
  agentRoutes,
  marketplaceRoutes,
  searchIndexRoutes,
  fullTextRoutes,
];
