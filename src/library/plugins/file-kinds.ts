import { isWithin, type LibraryPath } from '../../model/paths.ts';
import type { PluginFile, PluginFileKind } from '../../model/plugin.ts';
import type { Component } from './components.ts';
import { isManifest } from './formats.ts';

const PROGRAM = /\.(sh|bash|zsh|ps1|bat|cmd|py|[cm]?[jt]s|rb|pl|php|lua)$|^bin\//i;
const LICENSE = /^((UN)?LICEN[CS]E|COPYING|NOTICE)([.-][^/]*)?$/i;

export function kindOf(
  { path, location, executable }: Omit<PluginFile, 'kind'>,
  components: Component[],
): PluginFileKind {
  const isUnder = (key: 'agents' | 'commands' | 'hooks') =>
    path.startsWith(`${key}/`) || components.some((named) => named.key === key && holds(named, location));
  const isMarkdown = /\.md$/i.test(path);
  if (isManifest(path) && /^(\.|plugin\.json)/.test(path)) return 'manifest';
  if (/^readme(\.md|\.markdown)?$/i.test(path)) return 'readme';
  if (LICENSE.test(path)) return 'license';
  if (isMarkdown && /(^|\/)readme\.md$/i.test(path)) return 'other';
  if (isMarkdown) return isUnder('agents') ? 'agent' : isUnder('commands') ? 'command' : 'other';
  if (isUnder('hooks')) return 'hook';
  return executable || PROGRAM.test(path) ? 'script' : 'other';
}

const holds = (named: Component, location: LibraryPath) =>
  named.location !== undefined && isWithin(named.location, location);
