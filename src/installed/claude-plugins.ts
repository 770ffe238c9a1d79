import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { z } from 'zod';
import { AGENT_TABLE } from '../model/agent-table.ts';
import type { AbsolutePath } from '../model/paths.ts';
import { realPathOf, type Machine } from './machine.ts';
import { claudeSettings, configFolderOf, readSettings } from './settings.ts';

const { marketplace: MARKETPLACE, manifests } = AGENT_TABLE['claude-code'].plugins;
export const [MANIFEST] = manifests;

const paths = z
  .union([z.string().transform((path) => [path]), z.array(z.string())])
  .optional()
  .catch(undefined);
const declarations = z.looseObject({ name: z.string().optional().catch(undefined), skills: paths });
const install = z.object({
  scope: z.string().default('user'),
  installPath: z.string(),
  projectPath: z.string().optional(),
  entryDeclarations: declarations.optional(),
});
// The first version of this file has one install for each plugin, in place of a list.
const installsSchema = z.object({
  plugins: z.record(z.string(), z.union([z.array(install), install.transform((one) => [one])])).default({}),
});
const marketplacesSchema = z.record(
  z.string(),
  z.object({ source: z.object({ source: z.string() }).optional(), installLocation: z.string().optional() }),
);
const marketplaceSchema = z.object({ plugins: z.array(declarations).default([]) });

const PARTS = ['skills', 'agents', 'commands', 'hooks', 'mcpServers', 'lspServers', 'experimental'];

/** A plugin that Claude Code loads. */
export interface LoadedPlugin {
  /** As `name@marketplace`. */
  id: string;
  name: string;
  folder: AbsolutePath;
  /** Each is a skill, or a folder of skills. */
  skillFolders: AbsolutePath[];
  /** What stands for its manifest, when it has none or its entry in the marketplace adds parts. */
  manifest?: object;
}

/** The installed plugins that are switched on here. `loose` are the folders in `skills/` that have a manifest. */
export function claudePlugins(machine: Machine, loose: AbsolutePath[]): LoadedPlugin[] {
  const records = join(configFolderOf(machine, 'claude-code'), 'plugins');
  const { enabledPlugins } = claudeSettings(machine);
  const installs =
    readSettings(machine, join(records, 'installed_plugins.json'), installsSchema)?.plugins ?? {};
  const enabled = Object.keys(enabledPlugins).filter(
    (id) => enabledPlugins[id] && !/@(builtin|skills-dir)$/.test(id),
  );
  const marketplaces =
    enabled.length > 0
      ? readSettings(machine, join(records, 'known_marketplaces.json'), marketplacesSchema)
      : {};

  const taken = new Set<AbsolutePath>();
  const installed = enabled.flatMap((id): LoadedPlugin[] => {
    const list = installs[id] ?? [];
    const isHere = ({ projectPath }: { projectPath?: string }) =>
      machine.upwards.some((folder) => projectPath && folder === realPathOf(projectPath));
    const record = list.find(isHere) ?? list.find(({ projectPath }) => !projectPath) ?? list[0];
    const name = id.replace(/@[^@]*$/, '');
    const { source, installLocation: top } = marketplaces?.[id.slice(name.length + 1)] ?? {};
    const listed = top
      ? readSettings(machine, join(top, MARKETPLACE), marketplaceSchema)?.plugins
      : undefined;
    const current = listed?.find((entry) => entry.name === name);
    const path = current?.source ?? record?.entryDeclarations?.relativeSource;
    const isLocal = source?.source === 'directory';
    // A plugin is read where its marketplace has it if that is on this machine, or if it has no copy yet.
    const live = top && (isLocal || !record) && typeof path === 'string' && realPathOf(resolve(top, path));
    const folder = live && !(record && taken.has(live)) ? live : record && realPathOf(record.installPath);
    const isDelisted = !current && (isLocal || listed !== undefined);
    if (!folder || isDelisted) {
      if (record && !isDelisted) machine.unread.add(record.installPath);
      else machine.absentPlugins.add(id);
      return [];
    }
    taken.add(folder);
    const entry = (live ? current : undefined) ?? record?.entryDeclarations ?? current ?? {};
    return [describe(machine, { id, name, folder }, entry, typeof path === 'string' && /^\.\/?$/.test(path))];
  });
  const unlisted = loose.map((folder) => {
    const name = readSettings(machine, join(folder, MANIFEST), declarations)?.name ?? basename(folder);
    return describe(machine, { id: `${name}@skills-dir`, name, folder }, {}, false);
  });
  return [...installed, ...unlisted.filter(({ id }) => enabledPlugins[id] !== false)].filter(
    ({ folder }) => !machine.unread.has(join(folder, MANIFEST)),
  );
}

function describe(
  machine: Machine,
  plugin: Pick<LoadedPlugin, 'id' | 'name' | 'folder'>,
  entry: z.output<typeof declarations>,
  isMarketplace: boolean,
): LoadedPlugin {
  const own = readSettings(machine, join(plugin.folder, MANIFEST), declarations);
  // Plugins that share their marketplace's folder have only the skills that their entries list.
  const picked = isMarketplace && entry.skills ? [] : ['skills'];
  const listed = [...(own?.skills ?? []), ...(entry.skills ?? [])];
  const isOneSkill = listed.length === 0 && !existsSync(join(plugin.folder, 'skills'));
  const added = PARTS.flatMap((key) => (entry[key] === undefined ? [] : [[key, entry[key]] as const]));
  const isWhole = own
    ? added.length === 0 && own.name === plugin.name
    : existsSync(join(plugin.folder, MANIFEST));
  return {
    ...plugin,
    skillFolders: (isOneSkill ? ['.'] : [...picked, ...listed]).map((path) => resolve(plugin.folder, path)),
    manifest: isWhole
      ? undefined
      : {
          description: entry.description,
          ...Object.fromEntries(added),
          ...own,
          name: plugin.name,
          skills: listed.length > 0 ? listed : undefined,
        },
  };
}
