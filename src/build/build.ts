import type { ContentCache } from '../cache/content-cache.ts';
import { rememberReading } from '../cache/remember-reading.ts';
import type { FileSource } from '../files/file-source.ts';
import { loadLibrary } from '../library/load-library.ts';
import { librarySource } from '../library/open-library.ts';
import type { Finding } from '../model/finding.ts';
import { whyNoMarketplace } from '../publish/marketplace/marketplace.ts';
import { hostLimitWarnings } from '../publish/warnings.ts';
import { Addresses } from '../publish/addresses.ts';
import { check, type CheckedLibrary, type SiteOptions } from '../site/check-library.ts';
import { startPagefind } from '../site/full-text/run-pagefind.ts';
import { readGitFacts, type GitFacts } from '../site/git-facts.ts';
import { openSite } from '../site/open-site.ts';
import { RouteTable } from '../site/route-table.ts';
import { cacheForSite, passForSiteOnEveryCore } from '../site/skill-pass.ts';
import { readMarker } from './marker.ts';
import { checkReplaceable, realOutput } from './output-folder.ts';
import { filesIn, hashOfRecord, isMarkedAs, isUntouched, readRecord } from './output-record.ts';
import { checkNotInUse, recoverOutput } from './staging.ts';
import { writeRoutes } from './write-routes.ts';

export interface BuildOptions extends SiteOptions {
  out: string;
  cache?: boolean;
}

export interface BuildResult {
  out: string;
  skills: number;
  pages: number;
  warnings: Finding[];
  /** Why the site has no marketplace, if it has none. */
  noMarketplace?: string;
}

export interface Build extends CheckedLibrary {
  write(more?: { onProgress?(done: number, total: number): void }): Promise<BuildResult>;
}

/**
 * Starts a build and gives it to `run`, unless the library, the options and the output are all as an earlier `run`
 * left them: then that one's outcome is given, and the library is not even loaded. `asked` is whatever else shapes it.
 */
export async function buildUnlessUnchanged<Outcome>(
  options: BuildOptions,
  asked: unknown,
  run: (build: Build) => Promise<Outcome | undefined>,
): Promise<Outcome | undefined> {
  const prepared = await prepare(options);
  const { out, cache, git } = prepared;
  const inputs = JSON.stringify([out, options, asked, git, [...(git.history?.committed ?? [])]]);
  const { outcome } = await rememberReading(
    cache,
    ['build', inputs],
    prepared.source,
    async (source) => {
      const left: Left = {};
      return { outcome: await run(await buildFrom(options, { ...prepared, source }, left)), ...left };
    },
    ({ base = '', hash }) => {
      const record = readRecord(out, cache);
      if (!hash || hash !== hashOfRecord(record) || !isMarkedAs(out, base, record)) return false;
      checkReplaceable(out);
      return filesIn(record).every((file) => isUntouched(out, file));
    },
  );
  return outcome;
}

/** Names the site that a build left. */
type Left = { base?: string; hash?: string };

interface Prepared {
  out: string;
  cache: ContentCache;
  git: GitFacts;
  source: FileSource;
}

async function prepare(options: BuildOptions): Promise<Prepared> {
  // A mistyped address is refused before any work is done.
  new Addresses(options);
  const out = realOutput(options.out);
  recoverOutput(out);
  // An earlier site is searched for other files just before it is replaced.
  if (!readMarker(out)) checkReplaceable(out);
  checkNotInUse(out);
  const [git, source] = await Promise.all([readGitFacts(options.library), librarySource(options.library)]);
  return { out, git, source, cache: cacheForSite(options) };
}

async function buildFrom(
  options: BuildOptions,
  { out, cache, git, source }: Prepared,
  left: Left,
): Promise<Build> {
  startPagefind();
  const checked = check(await loadLibrary(source, { cache, pass: passForSiteOnEveryCore }), options);
  const write: Build['write'] = async ({ onProgress } = {}) => {
    const table = new RouteTable(await openSite(checked, options, git, cache));
    const { addresses, library } = table.site;
    // Read while the other pages are made. Its own pages meet any failure.
    table.site.history().catch(() => undefined);
    const record = await writeRoutes(table.routes, { out, base: addresses.base, cache, onProgress });
    const written = filesIn(record);
    // A search model lies outside what the next build would compare, so that build is not skipped.
    if (!library.config.search?.model)
      Object.assign(left, { base: addresses.base, hash: hashOfRecord(record) });
    cache.save();
    return {
      out,
      skills: library.skills.length,
      pages: written.filter(({ path }) => path.endsWith('.html')).length,
      warnings: [...table.warnings(), ...hostLimitWarnings(written)],
      noMarketplace: whyNoMarketplace(table.site),
    };
  };
  return { ...checked, write };
}
