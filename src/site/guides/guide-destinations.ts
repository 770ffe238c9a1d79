import type { MarkdownDocument } from '../../model/document.ts';
import type { Link } from '../../model/skill.ts';
import { guideAddress } from '../../publish/addresses.ts';
import type { Destinations } from '../../markdown/html/link-tags.ts';
import { destinationsOf } from '../documents/destinations.ts';
import { dataUrl, imageTypeOf } from '../media-types.ts';
import { publicAddress } from '../public-files.ts';
import type { Site } from '../site.ts';
import { linksToFiles, linkToAddress } from '../../library/link/guide-links.ts';

/** A Markdown file that belongs to no skill, and the address of the page that shows it. */
export interface ShownFile {
  location: string;
  document: MarkdownDocument;
  address: string;
}

/** Where the links and images of a guide, or of the README, lead. An image past the budget becomes a link. */
export async function guideDestinations(
  site: Site,
  { location, document, address }: ShownFile,
  embeddedBytesLeft = Infinity,
): Promise<Destinations> {
  const { library, addresses } = site;

  /** Set where the site has something better than the file's page in its repository. */
  function hrefOf({ value, target }: Link): string | undefined {
    if (target.kind === 'repository' && library.locations.has(target.location)) {
      if (target.location === location) return `#${encodeURIComponent(target.anchor ?? '')}`;
      const guide = site.guides.find((each) => each.location === target.location);
      const shown = guide ? guideAddress(guide.slug) : publicAddress(target.location);
      if (shown && (guide || library.hasConfigFile)) return addresses.href(shown, target.anchor);
    } else if (target.kind === 'file' || target.kind === 'folder') return undefined;
    // A relative path that names a real file or folder means that one.
    if (target.kind === 'repository' && !value.startsWith('/')) return undefined;
    const found = linkToAddress(value, address, site.hasFile);
    return found && addresses.href(found.address) + found.suffix;
  }

  const links = linksToFiles(library, location, document);
  const destinations = await destinationsOf(links, library, addresses);
  for (const link of links) {
    const { kind, value, target } = link;
    const href = hrefOf(link);
    if (href) destinations.hrefs.set(`${kind} ${value}`, href);
    if (kind !== 'image' || target.kind !== 'repository' || !library.locations.has(target.location)) continue;
    const type = imageTypeOf(target.location);
    if (!type) continue;
    const source = href ?? dataUrl(type, await library.read(target.location));
    if (!href && source.length > embeddedBytesLeft) continue;
    embeddedBytesLeft -= source.length;
    destinations.images.set(value, source);
  }
  return destinations;
}
