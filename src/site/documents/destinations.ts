import type { Link, LinkTarget } from '../../model/skill.ts';
import type { PublishedLibrary } from '../../library/published/published-library.ts';
import {
  SOURCES_ADDRESS,
  fileAddress,
  folderId,
  pluginFileAddress,
  rawPath,
  skillAddress,
  type Addresses,
} from '../../publish/addresses.ts';
import { dataUrl, imageTypeOf } from '../media-types.ts';
import { anchorOfLine } from '../pages/line-link.ts';
import type { Destinations } from '../../markdown/html/link-tags.ts';

/** Embedded images are repeated at each use, so a page gets a budget for them. */
const EMBEDDED_BYTES = 2 * 1024 * 1024;

/** Points a document's resolved links at the site's pages. */
export async function destinationsOf(
  links: Link[],
  library: PublishedLibrary,
  addresses: Addresses,
): Promise<Destinations> {
  const destinations: Destinations = { hrefs: new Map(), images: new Map() };
  let bytesLeft = EMBEDDED_BYTES;
  for (const { kind, value, target } of links) {
    const inPlugin =
      target.kind === 'repository' ? pluginFileHref(target.location, library, addresses) : undefined;
    const href = inPlugin ?? hrefOf(target, addresses);
    if (href !== undefined) destinations.hrefs.set(`${kind} ${value}`, href);
    if (kind !== 'image' || target.kind !== 'file') continue;
    const { skill, file } = target;
    const type = imageTypeOf(file.path);
    const loose = rawPath(skill, file);
    if (type && loose) destinations.images.set(value, addresses.href(loose));
    else if (type && (bytesLeft -= file.size) >= 0) {
      destinations.images.set(value, dataUrl(type, await library.read(file.location)));
    } else destinations.images.delete(value);
  }
  return destinations;
}

function pluginFileHref(location: string, { plugins }: PublishedLibrary, addresses: Addresses) {
  for (const plugin of plugins) {
    const file = plugin.files.find((each) => each.location === location);
    if (file) return addresses.href(pluginFileAddress(plugin, file));
  }
  return undefined;
}

function hrefOf(target: LinkTarget, addresses: Addresses): string | undefined {
  switch (target.kind) {
    case 'file': {
      const { skill, file, anchor = '' } = target;
      const known = [anchor, anchor.toLowerCase()].find((id) => file.document?.anchors.has(id));
      const line = Number(/^L(\d+)/.exec(anchor)?.[1]);
      return addresses.href(fileAddress(skill, file), known ?? (line ? anchorOfLine(file, line) : undefined));
    }
    case 'folder':
      return addresses.href(skillAddress(target.skill), folderId(target.path));
    case 'repository': {
      const href = addresses.inRepository('blob', target.location);
      return href && target.anchor ? `${href}#${encodeURIComponent(target.anchor)}` : href;
    }
    case 'outside':
      // A library in a subfolder may link to the rest of its repository.
      return addresses.repository?.prefix ? addresses.inRepository('blob', target.location) : undefined;
    case 'pinned':
      return addresses.href(SOURCES_ADDRESS);
    case 'missing':
      return undefined;
  }
}
