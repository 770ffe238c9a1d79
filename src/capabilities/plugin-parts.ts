import { posix } from 'node:path';
import type { Capability, Inspection } from '../model/capability.ts';
import type { Plugin, PluginFile } from '../model/plugin.ts';
import { isScript } from '../model/scripts.ts';
import type { Skill } from '../model/skill.ts';
import { hostOf } from './hosts.ts';
import { useOfPath, type Use } from './inspect-file.ts';
import { quoteSightings } from './quotes.ts';
import { scanAutomatic } from './scan-file.ts';
import { Scanner } from './scanner.ts';

/** No agent is given a plugin's readme or manual. */
export function useOfPluginFile({ kind, path }: PluginFile): Use {
  if (kind === 'command' || kind === 'agent') return 'loaded';
  if (kind === 'hook') return 'other';
  return /(^|\/)(readme|contributing|security|release-notes)[^/]*\.md$|^(docs|\.github)\/.*\.md$/i.test(path)
    ? 'aside'
    : useOfPath(path);
}

/** A plugin's hooks and servers, and what their commands do. Each is quoted by its command or address. */
export function inspectAutomation({ hooks, servers }: Plugin): Inspection {
  const handlers = [
    ...hooks.map(({ type, command, ...place }) => ({
      ...place,
      command: type === 'command' ? command : `${type}: ${command}`,
      isShell: type === 'command',
      address: type === 'http' ? command : undefined,
    })),
    ...servers.map(({ command, url, ...place }) => ({
      ...place,
      command: command ?? `server: ${url ?? place.name}`,
      isShell: command !== undefined,
      address: url,
    })),
  ];
  const uninspected: Inspection['uninspected'] = [];
  const capabilities = handlers.flatMap(({ command, isShell, address, location, line }): Capability[] => {
    const scanner = new Scanner();
    const scan = scanner.within(() => 'code');
    scanAutomatic([{ command, isShell, offset: 0 }], scan);
    const host = hostOf(address ?? '');
    if (host) scan.see('contacts-host', host, 0);
    if (!scanner.isComplete) uninspected.push({ location, path: location, reason: 'too-complex' });
    return quoteSightings(command, scanner.sightings).map((found) => ({ ...found, location, line }));
  });
  return { capabilities, uninspected };
}

/** The plugin's programs that its hooks, its servers or this skill name, and those that they name in turn. */
export function filesReachedFrom(skill: Skill, { files, hooks, servers }: Plugin): PluginFile[] {
  const scripts = files.filter(isScript);
  if (scripts.length === 0) return [];
  const byName = new Map<string, PluginFile[]>();
  for (const file of scripts) {
    const { base, name } = posix.parse(file.path);
    for (const key of new Set([base, `import ${name}`]))
      byName
        .set(key, byName.get(key) ?? [])
        .get(key)
        ?.push(file);
  }
  const reached = new Set(hooks.length > 0 ? scripts.filter(({ kind }) => kind === 'hook') : []);
  function follow(text: string): boolean {
    const found = namesIn(text).flatMap((name) => {
      const named = byName.get(name) ?? [];
      byName.delete(name);
      return named;
    });
    for (const file of found) reached.add(file);
    return found.length > 0;
  }
  // A server that is started as `npm start` in the plugin's folder may be any of its programs.
  const isOpenEnded = ({ command = '' }) => /PLUGIN_ROOT\}?["']?(\s|$)/.test(command);
  if (servers.some(isOpenEnded)) return scripts;
  for (const { command = '' } of [...hooks, ...servers]) follow(command);
  for (const { document } of skill.files)
    follow(document?.text.match(/(PLUGIN_ROOT|\.\.)\}?"?\/[\w./-]+/g)?.join(' ') ?? '');
  for (const file of reached) follow(file.text ?? '');
  return scripts.filter((file) => reached.has(file));
}

/** Every word that may be a file's name, and the modules of each import. */
function namesIn(text: string): string[] {
  const imports = text.match(/^[ \t]*(from|import) .*|\b(from |require\()["']\..*/gm)?.join(' ') ?? '';
  return [
    ...(text.match(/[\w.-]+/g) ?? []),
    ...(imports.match(/[\w-]+/g) ?? []).map((name) => `import ${name}`),
  ];
}
