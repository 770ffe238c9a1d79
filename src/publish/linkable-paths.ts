import { collectionsOf } from '../library/collections.ts';
import { BUILT_IN_GUIDE_SLUGS, guidesOf } from '../library/guides.ts';
import { licensePlaces, pluginLicensePlaces } from '../library/licenses.ts';
import { bundledFiles } from '../library/published/bundle.ts';
import type { PublishedLibrary } from '../library/published/published-library.ts';
import { topicsOf } from '../search/topics/topics.ts';
import * as at from './addresses.ts';
import { isInstallable } from './installable.ts';
import { offersOf } from './marketplace/offers.ts';

/**
 * The pages and downloads that a guide may link to, in a site that is built with its address and with `--mdx`.
 * A test compares them with what a build writes.
 */
export function linkablePaths(library: PublishedLibrary): Set<string> {
  const { skills, plugins, config, retired, upstream } = library;
  const [topics, collections] = [topicsOf(library), collectionsOf(library).map(at.collectionAddress)];
  const oldNames = retired.map(({ name }) => ({ slug: name }));
  const laterPages = Array.from({ length: Math.ceil(skills.length / at.SKILLS_PER_PAGE) - 1 }, (_, index) =>
    at.catalogAddress(index + 2),
  );
  const licenses = [
    ...skills.flatMap((skill) => licensePlaces(library, skill)),
    ...plugins.flatMap((plugin) => pluginLicensePlaces(library, plugin)),
  ].flatMap(({ files }) => files);
  const pages = [
    ...['', at.CATALOG_ADDRESS, at.SKILLS_ADDRESS, at.SEARCH_ADDRESS, at.HEALTH_ADDRESS, at.GUIDES_ADDRESS],
    ...[...BUILT_IN_GUIDE_SLUGS, ...guidesOf(library).map(({ slug }) => slug)].map(at.guideAddress),
    ...(laterPages.length > 0 ? [at.WHOLE_CATALOG_ADDRESS, ...laterPages] : []),
    ...(topics.length > 0 ? [at.TOPICS_ADDRESS, ...topics.map(at.topicAddress)] : []),
    ...(plugins.length > 0 ? [at.PLUGINS_ADDRESS, ...plugins.map(at.pluginAddress)] : []),
    ...(upstream.length > 0
      ? [at.SOURCES_ADDRESS, at.BASE_LAYER_ADDRESS, ...upstream.map(at.sourceAddress)]
      : []),
    ...(config.history ? [at.CHANGES_ADDRESS, ...skills.map(at.historyAddress)] : []),
    ...collections,
    ...oldNames.map(at.skillAddress),
    ...skills.flatMap((skill) => skill.files.map((file) => at.fileAddress(skill, file))),
    ...plugins.flatMap((plugin) => plugin.files.map((file) => at.pluginFileAddress(plugin, file))),
    ...licenses.map(at.licenseAddress),
  ];
  return new Set([
    ...pages.map((address) => `${address}index.html`),
    ...['', ...collections, ...skills.filter(isInstallable).map(at.skillAddress)].map(at.indexPath),
    ...upstream.map(at.sourceAddress).map(at.indexPath),
    ...[at.CATALOG_PATH, at.LLMS_PATH, at.LIBRARY_INDEX_PATH, at.SITEMAP_PATH, at.MARKETPLACE_PATH],
    ...(config.history ? [at.FEED_PATH] : []),
    ...(config.legacyIndex ? [at.LEGACY_INDEX_PATH] : []),
    ...skills.map(at.zipPath),
    ...skills.flatMap((skill) => bundledFiles(skill).flatMap((file) => at.rawPath(skill, file) ?? [])),
    ...offersOf(library).flatMap(({ name, plugin }) => (plugin?.remote ? [] : at.pluginZipPath(name))),
    ...[...library.locations].flatMap((location) => /^public\/(.+)/s.exec(location)?.[1] ?? []),
  ]);
}
