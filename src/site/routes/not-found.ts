import { NOT_FOUND_PATH } from '../../publish/addresses.ts';
import type { RouteKind } from '../../publish/route.ts';
import { pageRoute } from '../pages/page.ts';
import type { Site } from '../site.ts';

export const notFoundRoutes: RouteKind<Site> = {
  ofSite: (site) => [
    pageRoute(site, NOT_FOUND_PATH, () => ({ kind: 'NotFound', title: 'Page not found', unlisted: true })),
  ],
};
