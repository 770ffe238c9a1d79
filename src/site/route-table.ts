import { ancestorsOf } from '../model/paths.ts';
import type { Content, FolderContent, Route } from '../publish/route.ts';
import type { Finding } from '../model/finding.ts';
import { marketplaceWarnings } from '../publish/marketplace/marketplace.ts';
import { installWarnings } from '../publish/warnings.ts';
import { publicRoutes } from './public-files.ts';
import { routeKinds } from './route-list.ts';
import { sitemapRoutes } from './routes/sitemap.ts';
import type { Site } from './site.ts';

/** Every address of a site, with the hash of its inputs and the way to make it. Nothing is listed until asked for. */
export class RouteTable {
  readonly site: Site;
  #whole?: { routes: Map<string, Route>; warnings: Finding[] };
  readonly #folders = new Map<string, Promise<Map<string, Content>>>();

  constructor(site: Site) {
    this.site = site;
  }

  /** By path. */
  get routes(): ReadonlyMap<string, Route> {
    return (this.#whole ??= listRoutes(this.site)).routes;
  }

  /** What the site's owner would not otherwise learn. It looks at the whole library. */
  warnings(): Finding[] {
    const { warnings } = (this.#whole ??= listRoutes(this.site));
    return [
      ...this.site.warnings,
      ...installWarnings(this.site.library),
      ...marketplaceWarnings(this.site),
      ...warnings,
    ];
  }

  /** The route that makes a file: its own, or that of the nearest folder above it. */
  find(path: string): Route | undefined {
    const own = this.#whole ? undefined : findQuickly(this.site, path);
    const paths = [path, ...ancestorsOf(path).map((folder) => `${folder}/`)];
    return own ?? paths.map((each) => this.routes.get(each)).find(Boolean);
  }

  /** Makes one file. Undefined where the site has none at that path. */
  async read(path: string): Promise<Content | undefined> {
    const route = this.find(path);
    if (!route) return undefined;
    const make = async () => new Map(filesOf(route, await (await route.plan()).value(this.site.cache)));
    if (route.path === path) return (await make()).get(path);
    const files = this.#folders.get(route.path) ?? make();
    this.#folders.set(route.path, files);
    return (await files).get(path);
  }
}

/** What a route made, by path from the site's top. */
export function filesOf({ path }: Route, made: Content | FolderContent): FolderContent {
  return Array.isArray(made) ? made.map(([inner, content]) => [path + inner, content]) : [[path, made]];
}

function listRoutes(site: Site) {
  const routes = new Map<string, Route>();
  function add(more: Route[] = []): void {
    for (const route of more) {
      if (routes.has(route.path)) throw new Error(`Two routes claim ${route.path}.`);
      routes.set(route.path, route);
    }
  }
  for (const kind of routeKinds) {
    if (kind.ofSkill) for (const skill of site.library.skills) add(kind.ofSkill(site, skill));
    add(kind.ofSite?.(site));
  }
  add(sitemapRoutes(site, routes));
  const added = publicRoutes(site.library, routes);
  add(added.routes);
  return { routes, warnings: added.warnings };
}

/** Looks among the routes of the skills that the path names, and then among those that belong to no skill. */
function findQuickly(site: Site, path: string): Route | undefined {
  const words = new Set(path.split('/').flatMap((part) => [part, part.replace(/\.\w+$/, '')]));
  const isWanted = (route: Route) => route.path === path;
  for (const skill of site.library.skills.filter(({ slug }) => words.has(slug))) {
    const route = routeKinds.flatMap((kind) => kind.ofSkill?.(site, skill) ?? []).find(isWanted);
    if (route) return route;
  }
  for (const kind of routeKinds) {
    const route = kind.ofSite?.(site).find(isWanted);
    if (route) return route;
  }
  return undefined;
}
