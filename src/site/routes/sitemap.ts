import { escapeHtml } from '../../model/text.ts';
import { SITEMAP_PATH } from '../../publish/addresses.ts';
import { ready } from '../../publish/recipe.ts';
import type { Route } from '../../publish/route.ts';
import type { Site } from '../site.ts';

/** The protocol's limit. */
const MOST_ADDRESSES = 50_000;

/** Lists the pages among the other routes. It needs the site's own address. */
export function sitemapRoutes({ addresses }: Site, others: ReadonlyMap<string, Route>): Route[] {
  function sitemap(): string {
    const entries = [...others.values()]
      .flatMap(({ address }) => address ?? [])
      .slice(0, MOST_ADDRESSES)
      .map((address) => `<url><loc>${escapeHtml(addresses.absolute(address) ?? '')}</loc></url>\n`);
    return `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${entries.join('')}</urlset>\n`;
  }
  return addresses.origin ? [{ path: SITEMAP_PATH, plan: () => ready(sitemap()) }] : [];
}
