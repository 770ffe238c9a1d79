import { publishedLibrary } from '../library/published/published-library.ts';
import type { Library } from '../model/library.ts';
import { Addresses } from '../publish/addresses.ts';
import { assetsOf } from './assets.ts';

/** Throws as `build` would on a logo or stylesheet of the config that cannot be published. */
export async function checkAssets(library: Library): Promise<void> {
  await assetsOf(publishedLibrary(library), new Addresses({}));
}
