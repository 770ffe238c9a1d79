import { DEFAULT_TITLE } from '../model/config.ts';
import type { Library } from '../model/library.ts';

/** A plugin at the top that a manifest names. Without one its name is the folder's, which must not shape the site. */
function topPluginOf({ plugins }: Library) {
  const [only, ...others] = plugins;
  return others.length === 0 && only?.root === '.' && only.declarations.some(({ name }) => name)
    ? only
    : undefined;
}

/** From the config, or else the manifest. A library that is one plugin goes by that plugin's name. */
export function siteTitleOf(library: Library): string {
  const manifests = [topPluginOf(library), ...library.marketplaces];
  const [named] = manifests.flatMap((manifest) => manifest?.displayName ?? manifest?.name ?? []);
  return library.config.title ?? named ?? DEFAULT_TITLE;
}

export function siteDescriptionOf(library: Library): string | undefined {
  const manifests = [library.config, topPluginOf(library), ...library.marketplaces];
  return manifests.find((manifest) => manifest?.description)?.description;
}
