import { posix } from 'node:path';
import { PLUGIN_FORMATS } from '../../model/agents.ts';
import type { LibraryPath } from '../../model/paths.ts';

/** From the library's top. Where two describe one plugin, the earlier one is shown. */
export const MARKETPLACE_FILES = PLUGIN_FORMATS.map(
  ({ marketplace, format }) => [marketplace, format] as const,
);

/** From a plugin's folder, in the same order. A bare `plugin.json` is last, since every other path ends like it. */
export const MANIFEST_FILES = PLUGIN_FORMATS.flatMap(({ manifests, format }) =>
  manifests.map((path) => [path, format] as const),
).sort(([left], [right]) => Number(right.includes('/')) - Number(left.includes('/')));

/** Whether an edit to this file may change which plugins there are. */
export const isManifest = (location: LibraryPath) => /(^|\/)(plugin|marketplace)\.json$/.test(location);

/** The folder of the plugin that a file would be the manifest of. */
export function folderOfManifest(location: LibraryPath): LibraryPath | undefined {
  const [path] = MANIFEST_FILES.find(([path]) => `/${location}`.endsWith(`/${path}`)) ?? [];
  return path && posix.join(location.slice(0, -path.length), '.');
}
