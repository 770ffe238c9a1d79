import type { LicensePlace } from '../model/license.ts';
import type { UpstreamSource } from '../model/skill.ts';
import { MANIFEST_FILE } from './layout.ts';

/** The name in the lock of the vendored skill that holds a location. */
export const vendoredNameOf = (location: string) => location.split('/')[2] ?? '';

/** Where the source gives a licence for the skill that it vendored as `name`, nearest first. */
export function placesInSource({ coverage, license }: UpstreamSource, name: string): LicensePlace[] {
  const levels = (coverage[name] ?? [[]]).map((files) => files.map(({ location }) => location));
  const stated = license === undefined ? undefined : { value: license, location: MANIFEST_FILE };
  return levels.map((files, at) =>
    at === levels.length - 1 ? { kind: 'source', stated, files } : { kind: 'folder', files },
  );
}
