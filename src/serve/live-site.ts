import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Library } from '../model/library.ts';
import { messageOf, SkillsiteError } from '../model/errors.ts';
import { escapeHtml } from '../model/text.ts';
import type { PublishWarning } from '../publish/warnings.ts';
import { FULL_TEXT_FOLDER } from '../site/addresses.ts';
import { check, type CheckedLibrary, type SiteOptions } from '../site/check-library.ts';
import { fullTextIndex } from '../site/full-text/full-text-index.ts';
import { readGitFacts } from '../site/git-facts.ts';
import { openSite } from '../site/open-site.ts';
import type { Content, Site } from '../site/site.ts';
import { siteFiles } from '../site/site-files.ts';
import { openCache } from '../cache/open-cache.ts';
import { readBrowserFile, themeManifest } from '../site/theme-files.ts';
import { respond, respondNotFound, send, type ServedSite } from './respond.ts';
import { followLibrary } from './follow-library.ts';

/** Both lie outside the base, so they answer even when no site could be read. */
const REVISION_PATH = '/.skillsite/revision';
const RELOAD_PATH = '/.skillsite/reload.js';

/** A reading that ends as the last one did is not reported. */
export interface LiveEvents {
  onRead(checked: CheckedLibrary, warnings: PublishWarning[]): void;
  onError(error: unknown): void;
}

type Reading = { revision: string } & ({ site: ServedSite } | { site?: undefined; error: unknown });

/** The site as the library is now, rendered a page at a time. Only its first reading may fail. */
export async function openLiveSite(options: SiteOptions, events: LiveEvents) {
  const git = await readGitFacts(options.library);
  const cache = openCache(options.library);

  // Output may go to a log in the library, where each report would set off another reading.
  let told: string | undefined;
  function isNews(outcome: string): boolean {
    const isSame = outcome === told;
    told = outcome;
    return !isSame;
  }

  async function read(library: Library): Promise<Reading> {
    const checked = check(library, options);
    const { site, warnings } = await openSite(checked, options, git, cache);
    const { files, warnings: more } = siteFiles(site);
    const outcome = [checked.library.skills.length, checked.diagnostics, warnings, more];
    if (isNews(JSON.stringify(outcome))) events.onRead(checked, [...warnings, ...more]);
    let fullText: Promise<Map<string, Content>> | undefined;
    const find: ServedSite['find'] = async (path) =>
      path.startsWith(FULL_TEXT_FOLDER)
        ? (await (fullText ??= wholeFullTextIndex(site))).get(path)
        : files.get(path)?.();
    return { revision: randomUUID(), site: { base: site.addresses.base, find } };
  }

  function failed(error: unknown): Reading {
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
    followed.stop();
    cache.save();
  }

  return { base: first?.base ?? '/', handle, close };
}

async function wholeFullTextIndex(site: Site): Promise<Map<string, Content>> {
  const files = new Map<string, Content>();
  await fullTextIndex(site, (path, content) => files.set(path, content));
  return files;
}

function failurePage(error: unknown): string {
  const lines = [messageOf(error), error instanceof SkillsiteError ? error.hint : ''];
  const head = '<meta name="color-scheme" content="light dark"><title>The library cannot be read</title>';
  const body = `<h1>The library cannot be read</h1>${lines.map((line) => `<pre>${escapeHtml(line)}</pre>`).join('')}`;
  return `<!doctype html><html lang="en"><head>${head}</head><body><main>${body}</main></body></html>`;
}
