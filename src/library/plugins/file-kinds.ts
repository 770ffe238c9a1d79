import { PLUGIN_FORMATS } from '../../model/agents.ts';
import { isWithin, type LibraryPath } from '../../model/paths.ts';
import type { PluginFile, PluginFileKind } from '../../model/plugin.ts';
import { isScript } from '../../model/scripts.ts';
import type { Component } from './components.ts';
import { isManifest } from './formats.ts';

const LICENSE = /^((UN)?LICEN[CS]E|COPYING|NOTICE)([.-][^/]*)?$/i;
/** Agent Plugins keeps what is for one agent in a folder named for it. */
const FOLDERS = ['', ...PLUGIN_FORMATS.flatMap(({ namespace }) => (namespace ? `${namespace}/` : []))];

export function kindOf(file: Omit<PluginFile, 'kind'>, components: Component[]): PluginFileKind {
  const { path, location } = file;
  const isUnder = (key: 'agents' | 'commands' | 'hooks') =>
    FOLDERS.some((folder) => path.startsWith(`${folder}${key}/`)) ||
    components.some((named) => named.key === key && holds(named, location));
  const isMarkdown = /\.md$/i.test(path);
  if (isManifest(path) && /^(\.|plugin\.json)/.test(path)) return 'manifest';
  if (/^readme(\.md|\.markdown)?$/i.test(path)) return 'readme';
  if (LICENSE.test(path)) return 'license';
  if (isMarkdown && /(^|\/)readme\.md$/i.test(path)) return 'other';
  if (isMarkdown) return isUnder('agents') ? 'agent' : isUnder('commands') ? 'command' : 'other';
  if (isUnder('hooks')) return 'hook';
  return isScript(file) ? 'script' : 'other';
}

const holds = (named: Component, location: LibraryPath) =>
  named.location !== undefined && isWithin(named.location, location);
