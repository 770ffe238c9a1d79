import type { IncomingMessage, ServerResponse } from 'node:http';
import { unescape } from 'node:querystring';
import { followSite, type LiveEvents, type LiveOptions } from './follow-site.ts';
import { failurePage, reloadFile, reloadScript } from './reloading.ts';
import { respond, respondNotFound, send, type ServedSite } from './respond.ts';

/** The site as the library is now, rendered a page at a time. It throws only if its first reading fails. */
export async function openLiveSite(options: LiveOptions, { onRead, onError }: LiveEvents) {
  let isOpen = false;
  const followed = await followSite(options, { onRead, onError: (error) => isOpen && onError(error) });
  const first = await followed.latest();
  if (!first.table) {
    followed.close();
    throw first.error;
  }
  isOpen = true;

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const reading = await followed.latest();
    const { table, revision } = reading;
    const path = request.url?.replace(/\?.*/, '') ?? '';
    const own = reloadFile(path, revision);
    if (own !== undefined) return void send(response, 200, path, own);
    if (!table) return void send(response, 500, 'error.html', failurePage(reading.error, revision));

    const { addresses } = table.site;
    const site: ServedSite = {
      base: addresses.base,
      async find(file) {
        const content = await table.read(file);
        return content && table.find(file)?.planPage
          ? Buffer.from(content)
              .toString()
              .replace('</head>', `${reloadScript(revision)}</head>`)
          : content;
      },
    };
    // A page that cannot be made, such as a broken guide, says why and reloads once it is mended.
    const fail = (error: unknown) => (send(response, 500, 'error.html', failurePage(error, revision)), true);
    if (await respond(site, request, response).catch(fail)) return;
    const moved = followed.moved.addressFor(unescape(path.slice(site.base.length)), table.site);
    if (moved) response.writeHead(302, { location: addresses.href(moved) }).end();
    else await respondNotFound(site, response);
  }

  return { base: first.table.site.addresses.base, handle, close: followed.close };
}
