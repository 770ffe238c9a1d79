import { posix } from 'node:path';
import type { Library } from '../model/library.ts';
import type { UpstreamSource } from '../model/skill.ts';
import { isLicenseFile } from '../model/license-names.ts';
import { sourceFolder } from '../pins/layout.ts';
import { contentHash } from './file-changes.ts';
import type { PinDiff } from './library-diff.ts';

/** Sources that came, went, moved or changed their licence. */
export async function pinChanges(before: Library, after: Library): Promise<PinDiff[]> {
  const pins: PinDiff[] = [];
  const sources = new Map([...before.upstream, ...after.upstream].map((source) => [source.slug, source]));
  for (const { slug, name } of sources.values()) {
    const [from, to] = [before, after].map(({ upstream }) => upstream.find((source) => source.slug === slug));
    const [earlier, later] = await Promise.all([licenseTexts(before, slug), licenseTexts(after, slug)]);
    const licenseChanged =
      from !== undefined &&
      to !== undefined &&
      (from.license !== to.license || (earlier !== undefined && later !== undefined && earlier !== later));
    if (from?.pin === to?.pin && from?.origin === to?.origin && !licenseChanged) continue;
    pins.push({ source: name, before: placeOf(from), after: placeOf(to), licenseChanged });
  }
  return pins;
}

const placeOf = (source?: UpstreamSource) => (source ? { origin: source.origin, pin: source.pin } : null);

/** Undefined for a source that is not vendored. */
async function licenseTexts(library: Library, slug: string): Promise<string | undefined> {
  const folder = sourceFolder(slug);
  const locations = [...library.locations].filter((location) => location.startsWith(`${folder}/`));
  const licenses = locations.filter(
    (location) => posix.dirname(location) === folder && isLicenseFile(posix.basename(location)),
  );
  const hashes = await Promise.all(licenses.map((location) => contentHash(library, location)));
  return locations.length > 0 ? hashes.sort().join() : undefined;
}
