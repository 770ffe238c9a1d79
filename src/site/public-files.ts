import { ancestorsOf } from '../model/paths.ts';
import { SITE_MARKER } from '../files/file-source.ts';
import { bytesAt } from '../publish/file-content.ts';
import type { PublishedLibrary } from '../library/published/published-library.ts';
import type { Route } from '../publish/route.ts';
import type { Finding } from '../model/finding.ts';
import { warnOf } from '../publish/warning-messages.ts';
import { FULL_TEXT_FOLDER, REDIRECTS_PATH } from '../publish/addresses.ts';

/** Where a file of `public/` is served. */
export function publicAddress(location: string): string | undefined {
  return /^public\/(.+)/s.exec(location)?.[1];
}

/** The files of `public/`. Without a config file that folder belongs to some other tool, and is left alone. */
export function publicRoutes(
  library: PublishedLibrary,
  own: ReadonlyMap<string, Route>,
): { routes: Route[]; warnings: Finding[] } {
  const locations = library.hasConfigFile ? [...library.locations].filter(publicAddress) : [];
  if (locations.length === 0) return { routes: [], warnings: [] };
  const routes: Route[] = [];
  const taken = new Set([SITE_MARKER, ...own.keys()]);
  const folders = new Set([...taken].flatMap(ancestorsOf));
  const clashes = [];
  for (const location of locations) {
    const address = publicAddress(location);
    // The site's own file of redirects takes in the library's.
    if (!address || (address === REDIRECTS_PATH && own.has(address))) continue;
    const isOurs = address.startsWith(FULL_TEXT_FOLDER) || folders.has(address);
    if (isOurs || [address, ...ancestorsOf(address)].some((path) => taken.has(path))) clashes.push(location);
    else routes.push({ path: address, plan: () => bytesAt(library, location) });
  }
  return { routes, warnings: warnOf('address-taken', clashes) };
}
