// One plugin names another in its dependencies and in `renames`. Those names follow it into the published marketplace.
import { dependencyIn } from '../../library/plugins/dependencies.ts';
import { nameInClash } from '../../library/plugins/homes.ts';
import type { PublishedLibrary } from '../../library/published/published-library.ts';
import type { Plugin } from '../../model/plugin.ts';
import { offersOf, type Offer } from './offers.ts';

/** A vendored plugin knows the others of its source by the names that they have there. */
function offerNamed(library: PublishedLibrary, name: string, from?: Plugin): Offer | undefined {
  const offers = offersOf(library);
  const isSibling = ({ plugin }: Offer) =>
    plugin?.vendored &&
    plugin.vendored.source.slug === from?.vendored?.source.slug &&
    [plugin.vendored.name, ...plugin.vendored.otherNames].includes(name);
  return offers.find(isSibling) ?? offers.find(({ plugin }) => plugin?.name === name);
}

function needsOf(library: PublishedLibrary, plugin: Plugin | undefined) {
  return [plugin?.definition.dependencies ?? []].flat().flatMap((item: unknown) => {
    const { name, marketplace, version } = dependencyIn(item) ?? {};
    if (!name) return [];
    const isHere =
      !marketplace || plugin?.vendored || library.marketplaces.some((own) => own.name === marketplace);
    return { item, version, offer: isHere ? offerNamed(library, name, plugin) : undefined };
  });
}

export function dependenciesOf(library: PublishedLibrary, { plugin }: Offer): unknown[] | undefined {
  const items = needsOf(library, plugin).map(({ item, version, offer }) =>
    offer ? (version ? { name: offer.name, version } : offer.name) : item,
  );
  return items.length > 0 ? [...new Set(items)] : undefined;
}

/** Only for a plugin that another needs in a range of versions. Without one, a new digest is what tells of an update. */
export function versionOf(library: PublishedLibrary, offer: Offer): string | undefined {
  const isAsked = (plugin: Plugin) =>
    needsOf(library, plugin).some((need) => need.version && need.offer === offer);
  return offer.plugin?.version && library.plugins.some(isAsked) ? offer.plugin.version : undefined;
}

export function renamesOf(library: PublishedLibrary): Record<string, string | null> | undefined {
  const offers = offersOf(library);
  const stated = new Map(library.marketplaces.flatMap(({ renames = {} }) => Object.entries(renames)));
  const renames = [
    // A build cannot know whether a clash has ended, so the name that one would have given always leads here.
    ...offers.flatMap(({ name, plugin: { vendored } = {} }) =>
      vendored ? [[nameInClash(vendored.source.slug, vendored.name), name] as const] : [],
    ),
    ...[...stated].flatMap(([old, next]) => {
      const now = next === null || stated.has(next) ? next : offerNamed(library, next)?.name;
      return now === undefined ? [] : [[old, now] as const];
    }),
    ...offers.flatMap(
      ({ name, plugin }) => plugin?.vendored?.otherNames.map((other) => [other, name] as const) ?? [],
    ),
  ].filter(
    ([old, now]) => !offers.some(({ name }) => name === old) && !library.namesPrivate(`${old} ${now}`),
  );
  return renames.length > 0 ? Object.fromEntries(renames) : undefined;
}
