import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { LocationIndex } from '../../library/link/location-index.ts';
import type { MarkdownDocument, Reference } from '../../model/document.ts';
import type { PublishedLibrary } from '../../publish/published-library.ts';
import type { Link, LinkTarget } from '../../model/skill.ts';
import { guideAddress, type Addresses } from '../../publish/addresses.ts';
import { destinationsOf, type Destinations } from '../documents/destinations.ts';
import { dataUrl, imageTypeOf } from '../media-types.ts';
import { publicAddress } from '../public-files.ts';

/** A guide links as it would on a repository's site: to files. `slugs` holds each guide's, by location. */
export function guideLinker(library: PublishedLibrary, addresses: Addresses, slugs: Map<string, string>) {
  let index: LocationIndex | undefined;
  const byName = new Map(library.skills.map((skill) => [skill.name, skill]));

  function targetOf({ kind, value }: Reference, from: string): LinkTarget | undefined {
    if (kind !== 'link' && kind !== 'image') {
      const skill = byName.get(value.replace(/^[/@]/, ''));
      return skill && { kind: 'file', skill, file: skill.entry };
    }
    if (/^([a-z][a-z0-9+.-]*:|\/\/)/i.test(value)) return undefined;
    const [path = '', anchor] = value.split('#').map((part) => unescape(part));
    index ??= new LocationIndex(library.locations, library.skills, new Map());
    if (path === '') return { kind: 'repository', location: from, anchor };
    if (!path.startsWith('/')) return index.at(posix.join('guides', path), anchor);
    return index.at(library.locations.has(`public${path}`) ? `public${path}` : `.${path}`, anchor);
  }

  return async (from: string, document: MarkdownDocument): Promise<Destinations> => {
    const links = document.references.flatMap((reference): Link[] => {
      const target = targetOf(reference, from);
      return target ? [{ ...reference, target }] : [];
    });
    const destinations = await destinationsOf(links, library, addresses);
    for (const { kind, value, target } of links) {
      if (target.kind !== 'repository') continue;
      const slug = slugs.get(target.location);
      const isFile = library.locations.has(target.location);
      const address = slug ? guideAddress(slug) : isFile && publicAddress(target.location);
      if (address) destinations.hrefs.set(`${kind} ${value}`, addresses.href(address, target.anchor));
      const type = kind === 'image' && isFile && imageTypeOf(target.location);
      if (!type) continue;
      destinations.images.set(
        value,
        address ? addresses.href(address) : dataUrl(type, await library.read(target.location)),
      );
    }
    return destinations;
  };
}
