import { REDIRECTS_PATH } from '../publish/addresses.ts';
import { ready } from '../publish/recipe.ts';
import type { Route } from '../publish/route.ts';
import type { Site } from './site.ts';

const OWN_FILE = `public/${REDIRECTS_PATH}`;

/**
 * The file that Cloudflare and Netlify read, with the library's own rules. The first rule that fits wins, so
 * ours go above any catch-all of the library's, and are left out where it has a rule for that very address.
 */
export function redirectRoutes({ library, addresses }: Site, moves: { from: string; to: string }[]): Route[] {
  async function plan() {
    const hasOwn = library.hasConfigFile && library.locations.has(OWN_FILE);
    const own = hasOwn ? new TextDecoder().decode(await library.read(OWN_FILE)) : '';
    const withoutSlash = (path = '') => path.replace(/\/$/, '');
    const taken = new Set(own.split('\n').map((line) => withoutSlash(line.trim().split(/\s/)[0])));
    const lines = moves
      .filter(({ from }) => !taken.has(withoutSlash(addresses.href(from))))
      .map(({ from, to }) => `${addresses.href(from)} ${addresses.href(to)} 301\n`);
    return ready(lines.join('') + own);
  }
  return moves.length > 0 ? [{ path: REDIRECTS_PATH, plan }] : [];
}
