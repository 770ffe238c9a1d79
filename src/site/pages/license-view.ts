import { posix } from 'node:path';
import { inheritedLicenseFiles, licensePlaces } from '../../library/licenses.ts';
import { oncePer, remembered } from '../../model/lazy.ts';
import { filesToPassOn, nearestLicense, type LicensePlace } from '../../model/license.ts';
import type { Skill } from '../../model/skill.ts';
import { licenseAddress } from '../../publish/addresses.ts';
import type { Site } from '../site.ts';

export interface TextLink {
  name: string;
  href: string;
}

/** The nearest licence, and where it came from. */
export interface LicenseView {
  name: string;
  /** Completes "from". */
  origin: string;
  /** The page of its text. */
  href?: string;
}

const ORIGINS: Record<LicensePlace['kind'], (location: string) => string> = {
  skill: (location) => `its ${posix.basename(location)}`,
  plugin: (location) =>
    location.endsWith('.json') ? 'the plugin’s manifest' : `the plugin’s ${posix.basename(location)}`,
  folder: (location) => location,
  library: (location) => `the library’s ${location}`,
  source: (location) => (location.includes('/') ? `the source’s ${posix.basename(location)}` : location),
};

/** Most skills of a library share one licence file, so each is read once. */
const readerOf = oncePer(({ library }: Site) => remembered((location: string) => library.read(location)));

export async function licenseView(site: Site, places: LicensePlace[]): Promise<LicenseView | undefined> {
  const license = await nearestLicense(places, readerOf(site));
  if (!license) return undefined;
  const [text] = license.texts;
  return {
    name: license.name ?? 'Its own terms',
    origin: ORIGINS[license.from.kind](license.from.location),
    href: text && site.addresses.href(licenseAddress(text)),
  };
}

/** The licence and notice texts that come with a copy of a vendored skill. */
export function textsWithCopy({ library, addresses }: Site, skill: Skill): TextLink[] {
  if (!skill.vendored) return [];
  const own = licensePlaces(library, skill)[0]?.files ?? [];
  return [...own, ...inheritedLicenseFiles(skill).map(({ location }) => location)].map((location) => ({
    name: posix.basename(location),
    href: addresses.href(licenseAddress(location)),
  }));
}

/** The files that a page may link to, of all those in the places. */
export function linkedTexts(places: LicensePlace[]): string[] {
  const passed = filesToPassOn(places.map(({ files }) => files.map((location) => ({ location }))));
  return passed.map(({ location }) => location);
}
