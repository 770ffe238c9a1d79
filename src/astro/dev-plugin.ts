import type { IncomingMessage, ServerResponse } from 'node:http';
import { unescape } from 'node:querystring';
import { join } from 'node:path';
import type { AstroConfig, GetStaticPathsItem, IntegrationResolvedRoute } from 'astro';
import { oncePerKey } from '../model/lazy.ts';
import { encodePath, NOT_FOUND_PATH } from '../publish/addresses.ts';
import { failurePage, reloadFile } from '../serve/reloading.ts';
import { send } from '../serve/respond.ts';
import type { DevServer } from './data-modules.ts';
import type { ProjectLibrary } from './project-library.ts';
import { devPagePathOf, type ProjectRoutes } from './project-routes.ts';
import type { VitePlugin } from './theme-plugin.ts';

type Answer = (response: ServerResponse) => unknown;

interface Parts {
  library: ProjectLibrary;
  project: ProjectRoutes;
  invalidate(server: DevServer): Promise<void>;
  trailingSlash(): AstroConfig['trailingSlash'];
}

/** Serves in `astro dev` the files that a build writes, and leaves the pages to Astro. */
export function devPlugin({ library, project, invalidate, trailingSlash }: Parts): VitePlugin {
  const answers = new WeakMap<IncomingMessage, Answer>();
  let synced: { state: string; done: Promise<void> } | undefined;

  /** Gives our own answer, or the URL of our page as Astro knows it, or nothing where the project answers. */
  async function route(request: IncomingMessage, server: DevServer): Promise<Answer | string | undefined> {
    const { pathname, search } = new URL(`http://localhost${request.url}`);
    const followed = await library.followed();
    const reading = await followed.latest();
    const { revision } = reading;
    const own = reloadFile(pathname, revision);
    if (own !== undefined) return (response) => send(response, 200, pathname, own);
    const isVisit = request.headers.accept?.includes('text/html') && !/^\/(@|__)/.test(pathname);
    if (isVisit || pathname.endsWith('/'))
      project.caught = new Set(await caughtPaths(project.catchAlls, server));
    const state = JSON.stringify([revision, ...project.caught]);
    if (synced?.state !== state) synced = { state, done: invalidate(server) };
    await synced.done;

    const table = await library.table();
    const { addresses } = table.site;
    const top = addresses.base.slice(0, -encodePath(project.mount).length);
    if (project.localised.some((address) => top + encodePath(address) === pathname.replace(/\/?$/, '/')))
      return (response) => response.writeHead(302, { location: addresses.base }).end();
    if (!`${pathname}/`.startsWith(addresses.base)) return undefined;
    const address = unescape(pathname.slice(addresses.base.length));
    const asFolder = address.replace(/(?<=[^/])\/?$/, '/');
    const path = [address, `${asFolder}index.html`].find((each) => !/(^|\/)$/.test(each) && table.find(each));
    const moved =
      !path && !project.owns(`${asFolder}index.html`) && followed.moved.addressFor(asFolder, table.site);
    if (moved) return (response) => response.writeHead(302, { location: addresses.href(moved) }).end();
    if (path ? project.owns(path) : !isVisit || project.mayAnswer(address)) return undefined;
    if (!reading.table && !path?.startsWith('assets/'))
      return (response) => send(response, 500, 'error.html', failurePage(reading.error, revision));

    const pageUrl = (file: string) =>
      (addresses.href(devPagePathOf(file)).replace(/\/$/, '') + (trailingSlash() === 'never' ? '' : '/') ||
        '/') + search;
    if (!path) return project.owns(NOT_FOUND_PATH) ? undefined : pageUrl(NOT_FOUND_PATH);
    const found = table.find(path);
    if (found && project.isAstroPage(found)) return pageUrl(path);
    const content = await table.read(path);
    return content === undefined ? undefined : (response) => send(response, 200, path, content);
  }

  return {
    name: 'skillsite:dev',
    configureServer(server) {
      // Answers are sent from here, after Vite has checked the request's host and origin.
      server.middlewares.use((request, response, next) => (answers.get(request) ?? (() => next()))(response));

      // Requests are sorted before Astro's own checks, which refuse skills/x/SKILL.md as a source file of the
      // project, and any address that its `trailingSlash` would not have written.
      async function sort(request: IncomingMessage): Promise<void> {
        const outcome = await route(request, server);
        if (typeof outcome === 'string') request.url = outcome;
        else if (outcome) {
          answers.set(request, outcome);
          request.url = `${library.options.base}skillsite.txt?`;
        }
      }
      return () => {
        server.middlewares.stack.unshift({
          route: '',
          handle: (request: IncomingMessage, _: ServerResponse, next: (error?: unknown) => void) =>
            void sort(request).then(() => next(), next),
        });
      };
    },
  };
}

type RouteModule = { getStaticPaths(options: object): Promise<GetStaticPathsItem[]> };

/** A module is a new object after each change, which is when Astro also asks it again. */
const staticPathsOf = oncePerKey((module: RouteModule, routePattern: string) =>
  // Numbered pages never have an address of ours.
  module.getStaticPaths({ routePattern, paginate: () => [] }),
);

/**
 * The pages of the project's catch-all routes. A build gives them their addresses, but `astro dev` prefers the route
 * whose file sorts first, which is ours, so there we have to step aside.
 */
async function caughtPaths(routes: IntegrationResolvedRoute[], server: DevServer): Promise<string[]> {
  async function pathsOf({ entrypoint, pattern }: IntegrationResolvedRoute): Promise<string[]> {
    const module = (await server.ssrLoadModule(join(server.config.root, entrypoint))) as RouteModule;
    return (await staticPathsOf(module, pattern)).map(({ params }) =>
      String(Object.values(params)[0] ?? '').replace(/^\/|\/$/g, ''),
    );
  }
  // Astro reports a broken route when one of its pages is asked for.
  return (await Promise.all(routes.map((route) => pathsOf(route).catch(() => [])))).flat();
}
