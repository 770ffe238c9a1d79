import { PLUGIN_FORMATS } from '../../model/agents.ts';
import type { Marketplace, Plugin } from '../../model/plugin.ts';
import { isListed, publishedMarketplace } from '../../publish/marketplace/marketplace.ts';
import { offersOf, type Offer } from '../../publish/marketplace/offers.ts';
import { packPlugin } from '../../publish/marketplace/packed-plugin.ts';
import type { Site } from '../site.ts';

/** Commands to type in order, and where to type them. */
export interface Commands {
  where: string;
  lines: string[];
  /** A zip to download first. */
  zipHref?: string;
}

/** Readers paste these commands, so a word from a manifest must hold nothing that a shell would act on. */
const isPlain = (word: string | undefined): word is string => /^[\w.][\w.:/-]*$/.test(word ?? '');

/** The best way comes first. */
export function pluginInstall(site: Site, plugin: Plugin): Commands[] {
  const { library } = site;
  const offer = offerOf(site, plugin);
  const zipHref = pluginZipHref(site, plugin);
  const published = offer && publishedCommands(site, offer);
  const ways = [
    ...(published ? [published] : []),
    ...library.marketplaces
      .filter(({ format }) => format !== 'claude' || !published)
      .flatMap((marketplace) => sourceCommands(site, marketplace, plugin) ?? []),
  ];
  if (offer && zipHref) {
    const where = 'It holds the whole plugin. Start Claude Code with it, each time that you want the plugin';
    ways.push({ where, lines: [`claude --plugin-dir ./${offer.name}.zip`], zipHref });
  }
  return ways;
}

export function pluginZipHref(site: Site, plugin: Plugin): string | undefined {
  const offer = offerOf(site, plugin);
  const packed = offer && packPlugin(site.library, offer);
  return packed && site.addresses.href(packed.path);
}

const offerOf = ({ library }: Site, plugin: Plugin) =>
  offersOf(library).find((each) => each.plugin === plugin);

/** How to install from this site's own marketplace, where it has one that lists the offer. */
export function publishedCommands(site: Site, offer: Offer): Commands | undefined {
  const marketplace = publishedMarketplace(site);
  if (!marketplace || !isListed(site.library, offer)) return undefined;
  return {
    where: 'In Claude Code',
    lines: [
      `/plugin marketplace add ${marketplace.url}`,
      `/plugin install ${offer.name}@${marketplace.name}`,
    ],
  };
}

/** How to install from a marketplace file in the library's repository. Readers can reach it only if that is known. */
function sourceCommands({ addresses }: Site, marketplace: Marketplace, plugin: Plugin): Commands | undefined {
  const client = PLUGIN_FORMATS.find(({ format }) => format === marketplace.format)?.client;
  const name = plugin.declarations.find(({ location }) => location === marketplace.location)?.name?.text;
  const { url, prefix = '' } = addresses.repository ?? {};
  if (!client || !isPlain(name) || !isPlain(marketplace.name) || !isPlain(url)) return undefined;
  const from = (source: string) => [
    `${client.command} marketplace add ${source}`,
    `${client.command} ${client.verb} ${name}@${marketplace.name}`,
  ];
  if (prefix === '') return { where: client.where, lines: from(shortAddress(url)) };
  // A client looks for a marketplace only at the top of a repository.
  const lines = [`git clone ${url} ${marketplace.name}`, ...from(`./${marketplace.name}/${prefix}`)];
  return isPlain(prefix) ? { where: `${client.where}, from a clone`, lines } : undefined;
}

/** Without `.git`, a client takes the address of another host for that of a marketplace file. */
function shortAddress(url: string): string {
  const bare = url.replace(/(\.git)?\/*$/, '');
  return /^https:\/\/github\.com\/([^/]+\/[^/]+)$/.exec(bare)?.[1] ?? `${bare}.git`;
}
