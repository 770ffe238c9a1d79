import { posix } from 'node:path';
import type { Capability, Inspection, UninspectedFile } from '../model/capability.ts';
import type { Plugin, PluginFile } from '../model/plugin.ts';
import { isScript } from '../model/scripts.ts';
import type { Skill } from '../model/skill.ts';
import { scanAutomatic, subjectOf } from './automatic.ts';
import { useOfPath, type Use } from './inspect-file.ts';
import { quoteSightings } from './quotes.ts';
import type { FileScan } from './scan-file.ts';
import { Scanner } from './scanner.ts';

/** What an install delivers beside the skills. A file that a linked folder shows a second time counts once. */
export function ownFilesOf({ received, skills }: Plugin): PluginFile[] {
  if (received.every(({ realPath }) => !realPath)) return received;
  const direct = [
    ...received.filter(({ realPath }) => !realPath),
    ...skills.flatMap((skill) => skill.received),
  ];
  const seen = new Set(direct.map(({ location, realPath = location }) => realPath));
  // Under another name, or where an agent loads it, the same bytes may do something else.
  return received.filter(
    ({ location, realPath, kind }) =>
      !realPath ||
      !seen.has(realPath) ||
      posix.basename(location) !== posix.basename(realPath) ||
      /^(command|agent|hook|server)$/.test(kind),
  );
}

/** No agent is given a plugin's readme or manual. */
export function useOfPluginFile({ kind, path }: PluginFile): Use {
  if (kind === 'command' || kind === 'agent') return 'loaded';
  if (/^(hook|server|manifest)$/.test(kind)) return path.endsWith('.json') ? 'manifest' : 'other';
  return /(^|\/)(readme|contributing|security|release-notes)[^/]*\.md$|^(docs|\.github)\/.*\.md$/i.test(path)
    ? 'aside'
    : useOfPath(path);
}

/** A plugin's hooks and servers, and what their commands do. Each is quoted by its command or address. */
export function inspectAutomation({
  hooks,
  servers,
  unknownKeys,
}: Plugin): Inspection & Pick<FileScan, 'runs'> {
  const runs: FileScan['runs'] = [];
  const uninspected = unknownKeys.map(({ key, location, digest }): UninspectedFile => {
    return { location, path: `${location}#${key}`, reason: 'unknown-key', digest };
  });
  const capabilities = [...hooks, ...servers].flatMap((handler): Capability[] => {
    const { location, line } = handler;
    const scanner = new Scanner();
    scanAutomatic(
      handler,
      0,
      scanner.within(() => 'code'),
    );
    runs.push(...scanner.runs);
    if (!scanner.isComplete) uninspected.push({ location, path: location, reason: 'too-complex' });
    return quoteSightings(subjectOf(handler), scanner.sightings).map((found) => ({
      ...found,
      location,
      line,
    }));
  });
  return { capabilities, uninspected, runs };
}

/** The plugin's programs that its hooks, its servers or this skill name, and those that they name in turn. */
export function filesReachedFrom(skill: Skill, plugin: Plugin): PluginFile[] {
  const { hooks, servers } = plugin;
  const scripts = ownFilesOf(plugin).filter(isScript);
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
