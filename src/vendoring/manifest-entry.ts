import { withoutLogin } from '../pins/credentials.ts';
import type { PinnedSource } from '../pins/manifest.ts';

/** A source as a manifest stores it, without any login. */
export function manifestEntry(source: PinnedSource): object {
  const { path, license, skills, plugins } = source;
  const address = withoutLogin(source.signedAddress ?? source.address);
  const pin =
    source.kind === 'git'
      ? { repo: address, ref: source.pin, track: source.track }
      : { url: address, digest: source.pin };
  return { name: source.name, ...pin, path, license, skills, plugins };
}
