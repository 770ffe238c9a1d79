import { isDeepStrictEqual } from 'node:util';
import { withoutLogin } from '../pins/credentials.ts';
import { parseManifest, type PinnedSource } from '../pins/manifest.ts';
import { editManifest, removeFromManifest } from '../sources/store/edit-manifest.ts';

/** A source as a manifest stores it, without any login. */
function manifestEntry(source: PinnedSource): Record<string, unknown> {
  const { name, path, owner, license, follow, skills, plugins } = source;
  const address = withoutLogin(source.signedAddress ?? source.address);
  const pin =
    source.kind === 'git'
      ? { repo: address, ref: source.pin, track: source.track }
      : { url: address, digest: source.pin };
  const [except, wholePlugins] = [source.except, source.wholePlugins].map((list) =>
    list.length > 0 ? list : undefined,
  );
  const named = skills.length > 0 || !(follow || wholePlugins) ? skills : undefined;
  return {
    name,
    ...pin,
    path,
    owner,
    license,
    follow: follow || undefined,
    except,
    skills: named,
    plugins,
    wholePlugins,
  };
}

/** The manifest with `source` added, or with what differs changed in its entry. Comments and layout stay. */
export function manifestWith(manifest: Buffer | string | undefined, source: PinnedSource): string {
  const sources = manifest ? parseManifest(Buffer.from(manifest)) : [];
  const index = sources.findIndex(({ slug }) => slug === source.slug);
  const before = sources[index] && manifestEntry(sources[index]);
  let text = before ? String(manifest) : editManifest(manifest, ['sources', -1], manifestEntry(source));
  for (const [key, value] of before ? Object.entries(manifestEntry(source)) : []) {
    const [path, old] = [['sources', index, key], before?.[key]];
    if (isDeepStrictEqual(old, value)) continue;
    if (Array.isArray(old) && Array.isArray(value)) {
      for (const name of value) if (!old.includes(name)) text = editManifest(text, [...path, -1], name);
      text = removeFromManifest(text, path, (name) => !value.includes(String(name).trim()));
    } else text = editManifest(text, path, value);
  }
  // What is written must be readable again.
  parseManifest(Buffer.from(text));
  return text;
}
