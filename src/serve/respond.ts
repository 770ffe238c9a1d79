import type { IncomingMessage, ServerResponse } from 'node:http';
import { unescape } from 'node:querystring';
import { NOT_FOUND_PATH } from '../publish/addresses.ts';
import { contentTypeOf } from '../site/media-types.ts';
import type { Content } from '../publish/route.ts';

/** A site as a static host sees it. */
export interface ServedSite {
  base: string;
  /** Undefined where the site has no such file. */
  find(path: string): Promise<Content | undefined>;
}

/** Answers as a static host would. False, with nothing sent, where the site has no such address. */
export async function respond(
  site: ServedSite,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<boolean> {
  const { pathname, search } = new URL(`http://localhost${request.url?.replace(/^\/*/, '/')}`);
  const redirect = (to: string) => Boolean(response.writeHead(302, { location: to + search }).end());
  if (pathname !== site.base && (pathname === '/' || `${pathname}/` === site.base))
    return redirect(site.base);
  if (!pathname.startsWith(site.base)) return false;

  const path = unescape(pathname.slice(site.base.length)).replace(/(?<=^|\/)$/, 'index.html');
  const content = await site.find(path);
  if (content !== undefined) return send(response, 200, path, content);
  return (await site.find(`${path}/index.html`)) !== undefined && redirect(`${pathname}/`);
}

export async function respondNotFound(site: ServedSite, response: ServerResponse): Promise<void> {
  send(response, 404, NOT_FOUND_PATH, (await site.find(NOT_FOUND_PATH)) ?? 'Not found');
}

export function send(response: ServerResponse, status: number, path: string, content: Content): true {
  response.writeHead(status, {
    'content-type': contentTypeOf(path),
    'content-length': Buffer.byteLength(content),
    'cache-control': 'no-cache',
  });
  response.end(content);
  return true;
}
