import type { LicensePlace } from '../model/license.ts';
import type { UpstreamSource } from '../model/skill.ts';
import { LOCK_FILE, MANIFEST_FILE } from './layout.ts';

/** The name in the lock of the vendored skill that holds a location. */
export const vendoredNameOf = (location: string) => location.split('/')[2] ?? '';

/** Where the source gives a licence for the skill that it vendored as `name`, nearest first. */
export function placesInSource(
  { coverage, license, pluginLicenses = {} }: UpstreamSource,
  name: string,
): LicensePlace[] {
  const levels = (coverage[name] ?? [[]]).map((files) => files.map(({ location }) => location));
  const stated = license === undefined ? undefined : { value: license, location: MANIFEST_FILE };
  const plugin = Object.hasOwn(pluginLicenses, name) ? pluginLicenses[name] : undefined;
  return levels.map((files, at) => {
    const isTop = at === levels.length - 1;
    // For the top, what the user recorded comes first.
    if (at === plugin?.level && !(isTop && stated))
      return { kind: 'plugin', stated: { value: plugin.name, location: LOCK_FILE }, files };
    return isTop ? { kind: 'source', stated, files } : { kind: 'folder', files };
  });
}
