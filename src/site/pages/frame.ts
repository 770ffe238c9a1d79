import {
  SOURCES_ADDRESS,
  CHANGES_ADDRESS,
  FEED_PATH,
  GUIDES_ADDRESS,
  HEALTH_ADDRESS,
  PLUGINS_ADDRESS,
  type Addresses,
  type Repository,
} from '../../publish/addresses.ts';
import type { PublishedLibrary } from '../../library/published/published-library.ts';
import { shared, type Pending } from '../../publish/recipe.ts';
import type { Assets } from '../assets.ts';

/** What surrounds every page. A change to it makes them all again, so nothing of a single skill belongs here. */
export interface Frame {
  title: string;
  /** Starts and ends with a slash. */
  base: string;
  origin?: string;
  repository?: Repository;
  assets: Omit<Assets, 'files'>;
  /** The home page, unless an Astro project has its own there. */
  catalogHref: string;
  /** Set where the site publishes its history. */
  feedHref?: string;
  /** The header's links. A page names the `section` that it belongs under. */
  nav: { label: string; href: string; section?: string }[];
}

interface Sources {
  title: string;
  library: PublishedLibrary;
  addresses: Addresses;
  assets: Assets;
  catalogAddress: string;
}

export function frameOf({ title, library, addresses, assets, catalogAddress }: Sources): Pending<Frame> {
  const { base, origin, repository } = addresses;
  const { style, earlyScript, customStyles, script, logo, logoDark } = assets;
  const catalogHref = addresses.href(catalogAddress);
  const sections = [
    ...(library.plugins.length > 0 ? [{ label: 'Plugins', address: PLUGINS_ADDRESS }] : []),
    { label: 'Guides', address: GUIDES_ADDRESS },
    ...(library.upstream.length > 0 ? [{ label: 'Sources', address: SOURCES_ADDRESS }] : []),
    ...(library.config.history ? [{ label: 'Changes', address: CHANGES_ADDRESS }] : []),
    { label: 'Health', address: HEALTH_ADDRESS },
  ];
  return shared<Frame>({
    title,
    base,
    origin,
    repository,
    assets: { style, earlyScript, customStyles, script, logo, logoDark },
    catalogHref,
    feedHref: library.config.history ? addresses.href(FEED_PATH) : undefined,
    nav: [
      { label: 'Skills', href: catalogHref, section: '' },
      ...sections.map(({ label, address }) => ({ label, href: addresses.href(address), section: address })),
      ...(library.config.nav ?? []).map(({ label, href }) => ({ label, href: fromTop(href, base) })),
    ],
  });
}

/** A path counts from the site's top, so one config serves under any base. */
function fromTop(href: string, base: string): string {
  if (URL.canParse(href)) return href;
  const { pathname, search, hash } = new URL(href.replace(/^\/*/, './'), `http://localhost${base}`);
  return pathname + search + hash;
}
