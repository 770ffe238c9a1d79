import { sha256 } from '../../model/hashes.ts';
import { oncePerKey } from '../../model/lazy.ts';
import { pluginZipPath } from '../addresses.ts';
import { bytesAt } from '../file-content.ts';
import type { PublishedLibrary } from '../../library/published/published-library.ts';
import { ready, recipe, type Pending } from '../recipe.ts';
import { compressFiles, writeZip, type FileToCompress } from '../zip.ts';
import { archiveLayout, MANIFEST_PATH } from './archive-layout.ts';
import { claudeServers, SERVERS_PATH } from './claude-servers.ts';
import type { Offer } from './offers.ts';
import { pluginManifest } from './plugin-manifest.ts';

/** Claude Code takes no archive that is larger or more compressed, and a zip without the 64-bit extension lists no more files. */
const archiveLimits = { bytes: 256 * 1024 * 1024, ratio: 50, files: 65_535 };

export interface PackedPlugin {
  path: string;
  zip: Pending<Uint8Array>;
  /** In bare hex. */
  sha256: Pending<string>;
}

const zipped = recipe('plugin-zip', async (files: FileToCompress[]) =>
  writeZip(await compressFiles(files, archiveLimits.ratio), ''),
);
const hashed = recipe('sha256', (bytes: Uint8Array) => sha256(bytes), { cached: true, held: true });

/** Undefined for a remote plugin, and for one past the limits. */
export const packPlugin = oncePerKey(pack);

function pack(library: PublishedLibrary, offer: Offer): PackedPlugin | undefined {
  if (offer.plugin?.remote) return undefined;
  const layout = archiveLayout(library, offer);
  const size = layout.files.reduce((sum, file) => sum + file.size, 0);
  if (size > archiveLimits.bytes || layout.files.length >= archiveLimits.files) return undefined;
  const servers = offer.plugin && claudeServers(offer.plugin);
  const written = {
    [MANIFEST_PATH]: pluginManifest(library, offer, layout),
    ...(servers && { [SERVERS_PATH]: servers }),
  };
  const zip = zipped([
    ...Object.entries(written).map(([path, json]) => ({
      path,
      executable: false,
      bytes: ready<Uint8Array>(Buffer.from(`${JSON.stringify(json, null, 2)}\n`)),
    })),
    ...layout.files
      .filter(({ path }) => !Object.hasOwn(written, path))
      .map(({ path, executable, location }) => ({ path, executable, bytes: bytesAt(library, location) })),
  ]);
  return { path: pluginZipPath(offer.name), zip, sha256: hashed(zip) };
}
