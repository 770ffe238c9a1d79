import { ready } from '../../publish/recipe.ts';
import type { RouteKind } from '../../publish/route.ts';
import type { Site } from '../site.ts';

export const assetRoutes: RouteKind<Site> = {
  ofSite: ({ assets }) =>
    Array.from(assets.files, ([path, content]) => ({ path, plan: () => ready(content) })),
};
