import { posix } from 'node:path';
import type { LibraryPath } from '../../model/paths.ts';
import type { PluginFormat } from '../../model/plugin.ts';

/** From the library's top. Where two describe one plugin, the earlier one is shown. */
export const MARKETPLACE_FILES: [LibraryPath, PluginFormat][] = [
  ['.claude-plugin/marketplace.json', 'claude'],
  ['.github/plugin/marketplace.json', 'copilot'],
  ['.agents/plugins/marketplace.json', 'codex'],
  ['.cursor-plugin/marketplace.json', 'cursor'],
];

/** From a plugin's folder, in the same order. */
export const MANIFEST_FILES: [string, PluginFormat][] = [
  ['.claude-plugin/plugin.json', 'claude'],
  ['.github/plugin/plugin.json', 'copilot'],
  ['.plugin/plugin.json', 'copilot'],
  ['.codex-plugin/plugin.json', 'codex'],
  ['.cursor-plugin/plugin.json', 'cursor'],
  ['plugin.json', 'copilot'],
];

/** Whether an edit to this file may change which plugins there are. */
export const isManifest = (location: LibraryPath) => /(^|\/)(plugin|marketplace)\.json$/.test(location);

/** The folder of the plugin that a file would be the manifest of. */
export function folderOfManifest(location: LibraryPath): LibraryPath | undefined {
  const [path] = MANIFEST_FILES.find(([path]) => `/${location}`.endsWith(`/${path}`)) ?? [];
  return path && posix.join(location.slice(0, -path.length), '.');
}
