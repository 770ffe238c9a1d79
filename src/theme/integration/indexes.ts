// The server of @astrojs/node refuses any file in a `.well-known` folder that is not at its top, so this serves those.
import type { APIRoute } from 'astro';
import indexes from 'virtual:skillsite/indexes';
import site from 'virtual:skillsite/site';

const files = new Map(indexes);

export const GET: APIRoute = ({ url }) => {
  const path = decodeURIComponent(url.pathname.slice(site.frame.base.length));
  const content = files.get(path);
  if (content === undefined) return new Response(null, { status: 404 });
  const type = path.endsWith('.json') ? 'application/json' : 'text/plain';
  return new Response(Buffer.from(content, 'base64'), {
    headers: { 'content-type': `${type}; charset=utf-8` },
  });
};
