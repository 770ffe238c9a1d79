import { join } from 'node:path';
import type { GetStaticPathsItem, IntegrationResolvedRoute } from 'astro';
import type { DevServer } from './data-modules.ts';

type RouteModule = { getStaticPaths(options: object): Promise<GetStaticPathsItem[]> };

/** A module is a new object after each change, which is when Astro also asks it again. */
const known = new WeakMap<RouteModule, Promise<GetStaticPathsItem[]>>();

/**
 * The pages of the project's catch-all routes. A build gives them their addresses, but `astro dev` prefers the route
 * whose file sorts first, which is ours, so there we have to step aside.
 */
export async function caughtPaths(routes: IntegrationResolvedRoute[], server: DevServer): Promise<string[]> {
  async function pathsOf({ entrypoint, pattern }: IntegrationResolvedRoute): Promise<string[]> {
    const module = (await server.ssrLoadModule(join(server.config.root, entrypoint))) as RouteModule;
    // Numbered pages never have an address of ours.
    const items = known.get(module) ?? module.getStaticPaths({ routePattern: pattern, paginate: () => [] });
    known.set(module, items);
    return (await items).map(({ params }) => String(Object.values(params)[0] ?? '').replace(/^\/|\/$/g, ''));
  }
  // Astro reports a broken route when one of its pages is asked for.
  return (await Promise.all(routes.map((route) => pathsOf(route).catch(() => [])))).flat();
}
