import { setImmediate } from 'node:timers/promises';
import { hostLimitWarnings, type PublishWarning } from '../publish/warnings.ts';
import { Addresses } from '../site/addresses.ts';
import { checkLibrary, type CheckedLibrary, type SiteOptions } from '../site/check-library.ts';
import { fullTextIndex } from '../site/full-text/full-text-index.ts';
import { readGitFacts } from '../site/git-facts.ts';
import { openSite } from '../site/open-site.ts';
import { checkReplaceable, realOutput } from './output-folder.ts';
import { checkNotInUse, recoverOutput, Staging } from './staging.ts';
import type { FileMap } from '../site/site.ts';
import { siteFiles } from '../site/site-files.ts';
import { openCache } from '../cache/open-cache.ts';

export interface BuildOptions extends SiteOptions {
  out: string;
  cache?: boolean;
}

export interface BuildResult {
  out: string;
  skills: number;
  pages: number;
  warnings: PublishWarning[];
}

export interface Build extends CheckedLibrary {
  /** `extra` files take the place of the site's own. */
  write(more?: { extra?: FileMap; onProgress?(done: number, total: number): void }): Promise<BuildResult>;
}

/** Archives compress off this thread, so a few files are in the making at a time. */
const FILES_AT_ONCE = 8;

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
    const opened = await openSite(checked, options, git, cache);
    const { site } = opened;
    const { files, warnings } = siteFiles(site);
    const queue = [...new Map([...files, ...extra])];
    const staging = new Staging(out);
    try {
      // Pagefind is the longest job, so it starts first. Its failure is met where it is awaited.
      const fullText = fullTextIndex(site, (path, content) => staging.write(path, content));
      fullText.catch(() => undefined);
      for (let start = 0; start < queue.length; start += FILES_AT_ONCE) {
        const batch = queue.slice(start, start + FILES_AT_ONCE);
        const made = await Promise.all(batch.map(async ([path, make]) => [path, await make()] as const));
        for (const [path, content] of made) staging.write(path, content);
        onProgress?.(start + batch.length, queue.length);
        // Feeding Pagefind, freeing the parser's memory and Ctrl-C all wait for the event loop to turn.
        await setImmediate();
      }
      await fullText;
      staging.swapIn(site.addresses.base);
    } finally {
      staging.close();
    }
    cache.save();

    const written = Array.from(staging.sizes, ([path, size]) => ({ path, size }));
    return {
      out,
      skills: site.library.skills.length,
      pages: written.filter(({ path }) => path.endsWith('.html')).length,
      warnings: [...opened.warnings, ...warnings, ...hostLimitWarnings(written)],
    };
  };
  return { ...checked, write };
}
