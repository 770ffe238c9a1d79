import { randomUUID } from 'node:crypto';
import { openCache } from '../cache/open-cache.ts';
import type { Agent } from '../model/agents.ts';
import { messageOf } from '../model/errors.ts';
import type { Finding } from '../model/finding.ts';
import type { Library } from '../model/library.ts';
import { check, type CheckedLibrary, type SiteOptions } from '../site/check-library.ts';
import { readGitFacts } from '../site/git-facts.ts';
import { openSite } from '../site/open-site.ts';
import { RouteTable } from '../site/route-table.ts';
import { followLibrary } from './follow-library.ts';
import { MovedSkills } from './moved-skills.ts';

const REPORT_DELAY_MS = 600;

export interface LiveOptions extends SiteOptions {
  /** The library is what agents load in its folder, or what one `agent` does. */
  installed?: boolean;
  agent?: Agent;
}

/** A reading that ends as the last one did is not reported. */
export interface LiveEvents {
  onRead(checked: CheckedLibrary, warnings: Finding[]): void;
  onError(error: unknown): void;
  /** Called after every reading that succeeds. */
  onChange?(): void;
}

export type Reading = { revision: string } & ({ table: RouteTable } | { table?: undefined; error: unknown });

export type FollowedSite = Awaited<ReturnType<typeof followSite>>;

/** Keeps a route table up to date with the library, which may be empty or unreadable for a time. */
export async function followSite(options: LiveOptions, events: LiveEvents) {
  const git = options.installed ? {} : await readGitFacts(options.library);
  const cache = openCache(options.library);
  const moved = new MovedSkills();

  // Output may go to a log in the library, where each report would set off another reading.
  let told: string | undefined;
  let nextReport: NodeJS.Timeout | undefined;
  function isNews(outcome: string): boolean {
    const isSame = outcome === told;
    told = outcome;
    return !isSame;
  }

  async function read(library: Library): Promise<Reading> {
    const checked = check(library, options);
    const table = new RouteTable(await openSite(checked, options, git, cache));
    function report(): void {
      const warnings = table.warnings();
      const outcome = [checked.library.skills.length, checked.diagnostics, warnings];
      if (isNews(JSON.stringify(outcome))) events.onRead(checked, warnings);
    }
    // The report looks at the whole library, so after an edit it lets the page go first.
    clearTimeout(nextReport);
    if (told === undefined) report();
    else nextReport = setTimeout(report, REPORT_DELAY_MS);
    moved.note(table.site.library.skills);
    events.onChange?.();
    return { revision: randomUUID(), table };
  }

  function failed(error: unknown): Reading {
    clearTimeout(nextReport);
    if (isNews(messageOf(error))) events.onError(error);
    return { revision: randomUUID(), error };
  }

  const follower = { cache, read, failed, onError: events.onError };
  const followed = options.installed
    ? await (await import('./follow-installed.ts')).followInstalled(options.library, options.agent, follower)
    : await followLibrary(options.library, follower);

  function close(): void {
    clearTimeout(nextReport);
    followed.stop();
    cache.save();
  }

  return { latest: followed.latest, refresh: followed.refresh, moved, close };
}
