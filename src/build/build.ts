import type { Finding } from '../model/finding.ts';
import { hostLimitWarnings } from '../publish/warnings.ts';
import { Addresses } from '../publish/addresses.ts';
import type { Route } from '../publish/route.ts';
import { checkLibrary, type CheckedLibrary, type SiteOptions } from '../site/check-library.ts';
import { readGitFacts } from '../site/git-facts.ts';
import { openSite } from '../site/open-site.ts';
import { RouteTable } from '../site/route-table.ts';
import { checkReplaceable, realOutput } from './output-folder.ts';
import { checkNotInUse, recoverOutput } from './staging.ts';
import { writeRoutes } from './write-routes.ts';
import { openCache } from '../cache/open-cache.ts';

export interface BuildOptions extends SiteOptions {
  out: string;
  cache?: boolean;
}

export interface BuildResult {
  out: string;
  skills: number;
  pages: number;
  warnings: Finding[];
}

export interface Build extends CheckedLibrary {
  /** `extra` routes take the place of the site's own. */
  write(more?: { extra?: Route[]; onProgress?(done: number, total: number): void }): Promise<BuildResult>;
}

/** Reads and validates. Whether the findings stop the build is for the caller to say. */
export async function startBuild(options: BuildOptions): Promise<Build> {
  // A mistyped address is refused before any work is done.
  new Addresses(options);
  const out = realOutput(options.out);
  recoverOutput(out);
  checkReplaceable(out);
  checkNotInUse(out);
  const cache = openCache(options.library, { enabled: options.cache });
  const [git, checked] = await Promise.all([readGitFacts(options.library), checkLibrary(options, cache)]);

  const write: Build['write'] = async ({ extra = [], onProgress } = {}) => {
    const table = new RouteTable(await openSite(checked, options, git, cache));
    const { addresses, library } = table.site;
    const routes = new Map([...table.routes, ...extra.map((route) => [route.path, route] as const)]);
    const written = await writeRoutes(routes, { out, base: addresses.base, cache, onProgress });
    cache.save();
    return {
      out,
      skills: library.skills.length,
      pages: written.filter(({ path }) => path.endsWith('.html')).length,
      warnings: [...table.warnings(), ...hostLimitWarnings(written)],
    };
  };
  return { ...checked, write };
}
