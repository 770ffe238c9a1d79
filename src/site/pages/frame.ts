import {
  BASE_LAYER_ADDRESS,
  GUIDES_ADDRESS,
  HEALTH_ADDRESS,
  type Addresses,
  type Repository,
} from '../../publish/addresses.ts';
import type { PublishedLibrary } from '../../publish/published-library.ts';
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
  /** The header's links. */
  nav: { label: string; address: string }[];
}

interface Sources {
  title: string;
  library: PublishedLibrary;
  addresses: Addresses;
  assets: Assets;
}

export function frameOf({ title, library, addresses, assets }: Sources): Pending<Frame> {
  const { base, origin, repository } = addresses;
  const { style, earlyScript, script, logo } = assets;
  const nav = [
    { label: 'Skills', address: '' },
    { label: 'Guides', address: GUIDES_ADDRESS },
    ...(library.upstream.length > 0 ? [{ label: 'Base layer', address: BASE_LAYER_ADDRESS }] : []),
    { label: 'Health', address: HEALTH_ADDRESS },
  ];
  return shared<Frame>({
    title,
    base,
    origin,
    repository,
    assets: { style, earlyScript, script, logo },
    nav,
  });
}
