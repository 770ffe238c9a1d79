import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { IntegrationResolvedRoute } from 'astro';
import { indexPath, LEGACY_INDEX_PATH, NOT_FOUND_PATH } from '../publish/addresses.ts';
import type { Route } from '../publish/route.ts';
import type { RouteTable } from '../site/route-table.ts';

/** Astro tries routes of one shape in the order of their names, so this one comes after a project's `[...slug]`. */
export const PARAMETER = 'zz_skillsite';

/** A file's path as Astro names its page: with no `index.html`, no `.html` and no slash at the end. */
export const pagePathOf = (path: string) => path.replace(/(^|\/)index\.html$|\.html$/, '');

/** `astro dev` keeps `/404` for itself. */
export const devPagePathOf = (path: string) =>
  path === NOT_FOUND_PATH ? 'skillsite-not-found' : pagePathOf(path);

/** Says which addresses are the project's own. Paths are those of the route table, from the mount. */
export class ProjectRoutes {
  /** The one route that serves all of our pages. */
  readonly pattern: string;
  readonly mount: string;
  /** In `astro dev`, the paths that the project's catch-all routes are known to have. */
  caught = new Set<string>();
  /** Whether Astro writes a page as `x/index.html`, and not as `x.html`. */
  writesFolders = true;
  /** Starlight puts the locale before each link of its sidebar, so these addresses, from its top, must lead to the mount. */
  localised: string[] = [];
  readonly #publicFolder: string;
  #all: IntegrationResolvedRoute[] = [];
  /** Those that Astro tries before ours. */
  #earlier: IntegrationResolvedRoute[] = [];
  #ownShape = '';

  constructor(mount: string, publicFolder: string) {
    this.pattern = `/${mount}[...${PARAMETER}]`;
    this.mount = mount;
    this.#publicFolder = publicFolder;
  }

  /** Match the discovery indexes, and the files that the 0.1.0 index lists. */
  get indexPatterns(): string[] {
    return [
      `${this.pattern}/${indexPath('')}`,
      `/${this.mount}${dirname(LEGACY_INDEX_PATH)}/[...${PARAMETER}]`,
    ];
  }

  /** Takes every route of the project, in Astro's order. */
  update(routes: IntegrationResolvedRoute[]): void {
    const at = routes.findIndex(({ pattern }) => pattern === this.pattern);
    const isOthers = ({ origin, params }: IntegrationResolvedRoute) =>
      origin !== 'internal' && !params.some((name) => name.endsWith(PARAMETER));
    this.#all = routes.filter(isOthers);
    this.#earlier = routes.slice(0, at).filter(isOthers);
    this.#ownShape = routes[at]?.patternRegex.source ?? '';
  }

  /** A catch-all route counts too, since its pages are not known until it runs. */
  get ownsHome(): boolean {
    return this.#isPublic('index.html') || this.#matching(this.#earlier, 'index.html').length > 0;
  }

  /** Where a prerendered route with parameters has a page, Astro itself gives that one the address. */
  owns(path: string): boolean {
    if (path === 'index.html') return this.ownsHome;
    // A host looks for the 404 page at the top of the site.
    if (this.#isPublic(path) || (path === NOT_FOUND_PATH && this.mount !== '')) return true;
    if (this.caught.has(pagePathOf(path))) return true;
    return this.#matching(this.#earlier, path).some(
      ({ params, isPrerendered, patternRegex }) =>
        params.length === 0 || (!isPrerendered && patternRegex.source !== this.#ownShape),
    );
  }

  /** The project's prerendered routes of the same shape as ours. */
  get catchAlls(): IntegrationResolvedRoute[] {
    return this.#earlier.filter(
      ({ origin, isPrerendered, patternRegex }) =>
        origin === 'project' && isPrerendered && patternRegex.source === this.#ownShape,
    );
  }

  mayAnswer(path: string): boolean {
    return this.#isPublic(path) || this.#matching(this.#all, path).length > 0;
  }

  /** The routes of the table that are left to us: pages, which Astro renders, and the other files. */
  share({ routes }: RouteTable): { pages: Route[]; files: Route[]; replaced: Route[] } {
    const shares = { pages: [] as Route[], files: [] as Route[], replaced: [] as Route[] };
    for (const route of routes.values()) {
      shares[this.owns(route.path) ? 'replaced' : this.isAstroPage(route) ? 'pages' : 'files'].push(route);
    }
    return shares;
  }

  /** False for a page whose file Astro cannot name: the compiled theme renders that one. */
  isAstroPage({ path, planPage }: Route): boolean {
    if (!planPage || (!this.writesFolders && /(^|\/)index\/index\.html$/.test(path))) return false;
    return path === NOT_FOUND_PATH || /(^|\/)index\.html$/.test(path);
  }

  #isPublic(path: string): boolean {
    return !path.endsWith('/') && existsSync(join(this.#publicFolder, this.mount, path));
  }

  #matching(routes: IntegrationResolvedRoute[], path: string): IntegrationResolvedRoute[] {
    const url = `/${this.mount}${pagePathOf(path)}`.replace(/\/$/, '');
    return routes.filter(({ patternRegex }) => patternRegex.test(url) || patternRegex.test(`${url}/`));
  }
}
