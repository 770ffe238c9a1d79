import type { Finding } from '../../model/finding.ts';
import type { Plugin } from '../../model/plugin.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import { publicValue } from '../../library/published/without-credentials.ts';
import { MARKETPLACE_PATH, type Addresses } from '../addresses.ts';
import type { PublishedLibrary } from '../../library/published/published-library.ts';
import { jsonFile, type Route, type RouteKind } from '../route.ts';
import { siteDescriptionOf, siteTitleOf } from '../site-identity.ts';
import { warnOf } from '../warning-messages.ts';
import { marketplaceName } from './names.ts';
import { offersOf, type Offer } from './offers.ts';
import { packPlugin } from './packed-plugin.ts';
import { dependenciesOf, renamesOf, versionOf } from './references.ts';
import { remoteSource } from './remote-source.ts';
import { sourceEntryOf } from './source-entries.ts';

interface Context {
  library: PublishedLibrary;
  addresses: Addresses;
}

const SOURCE_KEYS = new Set('source repo url path ref sha package version registry sha256'.split(' '));
const LOOPBACK = /^(.+\.)?localhost$|^127\.[\d.]+$|^0\.0\.0\.0$|^\[::1?\]$/;

/** Undefined unless the site has an https address: Claude Code takes no other for an archive. */
export function publishedMarketplace({
  library,
  addresses,
}: Context): { name: string; url: string } | undefined {
  const url = addresses.absolute(MARKETPLACE_PATH);
  if (!url?.startsWith('https:') || LOOPBACK.test(new URL(url).hostname)) return undefined;
  const { config, marketplaces } = library;
  // Claude Code keeps one marketplace of each name, so the default title would make libraries clash.
  const place = new URL(url).hostname + addresses.base;
  return {
    name: marketplaceName([config.marketplace?.name, marketplaces[0]?.name, config.title, place]),
    url,
  };
}

/** For the report of a build. Undefined when there is a marketplace. */
export function whyNoMarketplace(context: Context): string | undefined {
  if (publishedMarketplace(context)) return undefined;
  const { origin } = context.addresses;
  return origin
    ? `No plugin marketplace was written, since Claude Code installs only from a public https address, and ${origin} is not one.`
    : 'No plugin marketplace was written, since it needs the https address of the site. Set "site" in the config.';
}

export function isListed(library: PublishedLibrary, offer: Offer): boolean {
  const remote = offer.plugin?.remote;
  return (remote ? remoteSource(remote) : packPlugin(library, offer)) !== undefined;
}

/** A plugin's archive is also its download, so it is made whether or not there is a marketplace. */
export const marketplaceRoutes = {
  ofSite(context) {
    const { library } = context;
    const marketplace = publishedMarketplace(context);
    const routes = offersOf(library).flatMap((offer): Route[] => {
      const packed = marketplace || offer.plugin ? packPlugin(library, offer) : undefined;
      return packed ? [{ path: packed.path, plan: () => packed.zip }] : [];
    });
    if (!marketplace) return routes;
    const plan = async () => jsonFile(await marketplaceFile(context, marketplace.name));
    return [...routes, { path: MARKETPLACE_PATH, plan }];
  },
} satisfies RouteKind<Context>;

async function marketplaceFile(context: Context, name: string) {
  const { library } = context;
  const title = siteTitleOf(library);
  const { trusted, removesDeleted } = library.marketplaces[0] ?? {};
  const listed = offersOf(library).filter((offer) => isListed(library, offer));
  return {
    name,
    owner: library.config.marketplace?.owner ?? library.marketplaces[0]?.owner ?? { name: title },
    description: siteDescriptionOf(library) ?? `The plugins of ${title}.`,
    renames: renamesOf(library),
    allowCrossMarketplaceDependenciesOn: trusted?.filter((other) => !library.namesPrivate(other)),
    forceRemoveDeletedPlugins: removesDeleted,
    plugins: await Promise.all(listed.map((offer) => entryOf(context, offer))),
  };
}

async function entryOf({ library, addresses }: Context, offer: Offer) {
  const { name, description, plugin } = offer;
  const packed = packPlugin(library, offer);
  return {
    name,
    description,
    category: plugin?.category,
    keywords: plugin?.keywords.length ? plugin.keywords : undefined,
    version: versionOf(library, offer),
    defaultEnabled: plugin?.definition.defaultEnabled,
    ...(packed
      ? { source: { source: 'archive', url: addresses.absolute(packed.path), sha256: packed.sha256 } }
      : plugin && (await remoteEntry(library, plugin, name))),
    dependencies: dependenciesOf(library, offer),
  };
}

/** Claude's own entry is passed on whole, since it may pick skills or define servers. */
async function remoteEntry(library: PublishedLibrary, plugin: Plugin, name: string): Promise<object> {
  const node = (await sourceEntryOf(library, plugin))?.node;
  const source = node?.members?.get('source');
  if (plugin.declarations[0]?.format !== 'claude' || !node || !source?.members)
    return { source: plugin.remote && remoteSource(plugin.remote) };
  const named = Object.entries(source.value as object).flatMap(([key, value]) =>
    SOURCE_KEYS.has(key) && typeof value === 'string' ? [[key, withoutCredentials(value)]] : [],
  );
  const entry = { ...(node.value as object), headers: undefined, headersHelper: undefined };
  return publicValue({ ...entry, name, source: Object.fromEntries(named) as object });
}

/** What the marketplace renames or leaves out. */
export function marketplaceWarnings(context: Context): Finding[] {
  const marketplace = publishedMarketplace(context);
  if (!marketplace) return [];
  const { library } = context;
  const offers = offersOf(library);
  const wanted = library.config.marketplace?.name ?? library.marketplaces[0]?.name;
  const names = [
    [wanted, marketplace.name],
    ...offers.map(({ name, plugin, collection }) => [(plugin ?? collection)?.name, name]),
  ];
  return [
    ...warnOf(
      'marketplace-renamed',
      names.flatMap(([own, published]) => (own && own !== published ? `${own} as ${published}` : [])),
    ),
    ...warnOf(
      'marketplace-unlisted',
      offers.filter((offer) => !isListed(library, offer)).map(({ name }) => name),
    ),
  ];
}
