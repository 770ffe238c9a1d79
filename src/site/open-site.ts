import { collectionsOf } from '../library/collections.ts';
import { once } from '../model/lazy.ts';
import { plural } from '../model/text.ts';
import { publishedLibrary } from '../library/published/published-library.ts';
import { Addresses } from '../publish/addresses.ts';
import { siteDescriptionOf, siteTitleOf } from '../publish/site-identity.ts';
import { assetsOf } from './assets.ts';
import type { CheckedLibrary, SiteOptions } from './check-library.ts';
import type { ContentCache } from '../cache/content-cache.ts';
import { fileOrigins, repositoryOf, type GitFacts } from './git-facts.ts';
import { findGuides } from './guides/find-guides.ts';
import { publishedFindings } from './published-findings.ts';
import { frameOf } from './pages/frame.ts';
import { RouteTable } from './route-table.ts';
import type { Site } from './site.ts';
import { similarAmong } from './skill-terms.ts';

/** Gathers what the routes share. `dev` does so after each edit, so anything slow waits until it is asked for. */
export async function openSite(
  checked: CheckedLibrary,
  options: SiteOptions,
  git: GitFacts,
  cache: ContentCache,
): Promise<Site> {
  const library = publishedLibrary(checked.library);
  const { config } = library;
  const addresses = new Addresses({
    site: options.site ?? config.site,
    // A full address on the command line outranks the config's base as well as its site.
    base: options.base ?? (/\/\/[^/]+\/./.test(options.site ?? '') ? undefined : config.base),
    repository: repositoryOf(config, git),
  });
  const { guides, warnings } = await findGuides(library, addresses, { cache, mdx: options.mdx });
  const similar = once(() => similarAmong(library));
  const { diagnostics, findingsOf } = publishedFindings(checked, library);
  const title = siteTitleOf(library);
  const assets = await assetsOf(library, addresses);
  const { catalogAddress = '', transform } = options;

  const site: Site = {
    title,
    description:
      siteDescriptionOf(library) ??
      `${plural(library.skills.length, 'skill')} for coding agents, ready to read and install.`,
    library,
    folder: options.library,
    addresses,
    assets,
    frame: frameOf({ title, library, addresses, assets, catalogAddress }),
    warnings,
    collections: collectionsOf(library),
    guides,
    cache,
    catalogAddress,
    transform,
    hasFile: (path) => table.find(path) !== undefined,
    history: once(async () => {
      if (!git.history) return undefined;
      const { publishedHistory } = await import('../history/published-history.ts');
      return publishedHistory({ ...git.history, folder: options.library }, checked.library, library, cache);
    }),
    get diagnostics() {
      return diagnostics();
    },
    findingsOf,
    similarTo: (skill) => similar()(skill),
    ...fileOrigins(options.library, git, addresses, library.upstream),
  };
  const table = new RouteTable(site);
  return site;
}
