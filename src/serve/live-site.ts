import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Library } from '../model/library.ts';
import { messageOf, SkillsiteError } from '../model/errors.ts';
import { escapeHtml } from '../model/text.ts';
import type { Finding } from '../model/finding.ts';
import { check, type CheckedLibrary, type SiteOptions } from '../site/check-library.ts';
import { readGitFacts } from '../site/git-facts.ts';
import { openSite } from '../site/open-site.ts';
import { RouteTable } from '../site/route-table.ts';
import { openCache } from '../cache/open-cache.ts';
import { readBrowserFile, themeManifest } from '../site/theme-files.ts';
import { respond, respondNotFound, send, type ServedSite } from './respond.ts';
import { followLibrary } from './follow-library.ts';

/** Both lie outside the base, so they answer even when no site could be read. */
const REVISION_PATH = '/.skillsite/revision';
const RELOAD_PATH = '/.skillsite/reload.js';
const REPORT_DELAY_MS = 600;

/** A reading that ends as the last one did is not reported. */
export interface LiveEvents {
  onRead(checked: CheckedLibrary, warnings: Finding[]): void;
  onError(error: unknown): void;
}

type Reading = { revision: string } & ({ site: ServedSite } | { site?: undefined; error: unknown });

/** The site as the library is now, rendered a page at a time. Only its first reading may fail. */
export async function openLiveSite(options: SiteOptions, events: LiveEvents) {
  const git = await readGitFacts(options.library);
  const cache = openCache(options.library);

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
    const site = { base: table.site.addresses.base, find: (path: string) => table.read(path) };
    return { revision: randomUUID(), site };
  }

  function failed(error: unknown): Reading {
    clearTimeout(nextReport);
    if (isNews(messageOf(error))) events.onError(error);
    return { revision: randomUUID(), error };
  }

  const followed = await followLibrary(options.library, { cache, read, failed, onError: events.onError });
  const { site: first } = await followed.latest();

  /** With `next`, an address that the site lacks is passed on rather than given the 404 page. */
  async function handle(
    request: IncomingMessage,
    response: ServerResponse,
    next?: () => void,
  ): Promise<void> {
    const reading = await followed.latest();
    const path = request.url?.replace(/\?.*/, '');
    if (path === REVISION_PATH) return void send(response, 200, 'revision.txt', reading.revision);
    if (path === RELOAD_PATH)
      return void send(response, 200, path, readBrowserFile(themeManifest().entries.reload));
    const script = `<script type="module" src="${RELOAD_PATH}?${reading.revision}"></script></head>`;
    if (!reading.site)
      return void send(response, 500, 'error.html', failurePage(reading.error).replace('</head>', script));

    const { base, find } = reading.site;
    const site: ServedSite = {
      base,
      async find(file) {
        const content = await find(file);
        return file.endsWith('.html') && typeof content === 'string'
          ? content.replace('</head>', script)
          : content;
      },
    };
    if (await respond(site, request, response)) return;
    return next ? next() : respondNotFound(site, response);
  }

  function close(): void {
    clearTimeout(nextReport);
    followed.stop();
    cache.save();
  }

  return { base: first?.base ?? '/', handle, close };
}

function failurePage(error: unknown): string {
  const lines = [messageOf(error), error instanceof SkillsiteError ? error.hint : ''];
  const head = '<meta name="color-scheme" content="light dark"><title>The library cannot be read</title>';
  const body = `<h1>The library cannot be read</h1>${lines.map((line) => `<pre>${escapeHtml(line)}</pre>`).join('')}`;
  return `<!doctype html><html lang="en"><head>${head}</head><body><main>${body}</main></body></html>`;
}
