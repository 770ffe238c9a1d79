import { basename, resolve } from 'node:path';
import type { FileSource } from '../files/file-source.ts';
import { isUsersOwn } from '../install/on-disk.ts';
import type { Budget } from '../model/agent-row.ts';
import { rowOf, type Agent } from '../model/agents.ts';
import { SkillsiteError } from '../model/errors.ts';
import type { Library } from '../model/library.ts';
import { limits } from '../model/limits.ts';
import { ancestorsOf, isWithin, pathFrom, type LibraryPath } from '../model/paths.ts';
import type { Skill } from '../model/skill.ts';
import { compareText } from '../model/text.ts';
import { estimateTokens } from '../model/tokens.ts';
import { fingerprint } from '../pins/fingerprint.ts';
import { choicesHint } from '../sources/choose/names.ts';
import type { InstalledScope, Sighting } from './find-sightings.ts';
import { installerFinder, type Installer } from './installers.ts';
import { shown, type Machine } from './machine.ts';
import { SWITCHES, type Visibility } from './settings.ts';

/** A skill with all the links to it, and its identical copies in the same scope. */
export interface InstalledSkill {
  skill: Skill;
  /** With its plugin's before it, as an agent calls it. */
  name: string;
  path: LibraryPath;
  /** Every path by which an agent reaches it. */
  paths: LibraryPath[];
  /** The first of them, for each agent. */
  routes: Map<Agent, LibraryPath>;
  scope: InstalledScope;
  plugin?: string;
  /** For each agent that reads its folder: how it is loaded, or the skill that takes its name. */
  fates: Map<Agent, Visibility | InstalledSkill>;
  installer?: Installer;
  /** The copies that have changed since they were installed. */
  edited: { path: LibraryPath; installer: Installer }[];
  /** The hash of each of its files, by path. */
  contents: Map<string, string>;
}

interface Read {
  library: Library;
  source: FileSource;
  locationOf(sighting: Sighting): LibraryPath;
}

export async function installedSkills(
  machine: Machine,
  sightings: Sighting[],
  read: Read,
): Promise<InstalledSkill[]> {
  const { library, locationOf } = read;
  const contents = await contentsByFolder(read.source, sightings.map(locationOf));
  const keyOf = (path: LibraryPath) => JSON.stringify([...(contents.get(path) ?? [])]);
  const byPath = new Map(library.skills.map((skill) => [skill.path, skill]));
  const byContent = new Map(library.skills.map((skill) => [keyOf(skill.path), skill]));
  const installerOf = installerFinder(machine);
  const switches = new Map(sightings.map(({ agent }) => [agent, SWITCHES[agent]]));
  const visibility = new Map([...switches].map(([agent, open]) => [agent, open?.(machine)]));

  const [byLocation, byKind] = [new Map<string, InstalledSkill>(), new Map<string, InstalledSkill>()];
  const winners = new Map<string, InstalledSkill>();
  for (const sighting of sightings) {
    const { agent, scope, real } = sighting;
    const [path, plugin] = [locationOf(sighting), sighting.plugin?.name];
    const skill = byPath.get(path) ?? byContent.get(keyOf(path));
    if (!skill) continue;
    const name = plugin ? `${plugin}:${skill.name}` : skill.name;
    const kind = JSON.stringify([scope, name, keyOf(path)]);
    const known = byLocation.get(`${plugin} ${path}`);
    const each: InstalledSkill = known ??
      byKind.get(kind) ?? {
        skill,
        name,
        path,
        paths: [],
        routes: new Map(),
        scope,
        plugin,
        fates: new Map(),
        edited: [],
        contents: contents.get(path) ?? new Map<string, string>(),
      };
    if (!known) {
      byLocation.set(`${plugin} ${path}`, each);
      byKind.set(kind, each);
      const installer = await installerOf(sighting);
      each.installer ??= installer;
      if (installer?.edits.length) each.edited.push({ path, installer });
    }
    if (path === skill.path) each.path = path;
    each.paths = [...new Set([...each.paths, shown(machine, sighting.path)])];
    if (each.fates.has(agent)) continue;
    each.routes.set(agent, shown(machine, sighting.path));
    // Claude Code goes by the folder, whatever name the skill declares.
    const called = agent === 'claude-code' && !plugin ? basename(sighting.path) : name;
    const winner = rowOf(agent).folders.precedence && winners.get(`${agent} ${called}`);
    each.fates.set(
      agent,
      winner ?? (plugin ? undefined : visibility.get(agent)?.({ name: called, real })) ?? 'on',
    );
    if (!winner) winners.set(`${agent} ${called}`, each);
  }
  return [...byKind.values()].sort((left, right) => compareText(left.name, right.name));
}

/** Line ends, and what the user keeps in a skill or running it leaves there, do not tell two copies apart. */
async function contentsByFolder(source: FileSource, folders: LibraryPath[]) {
  const contents = new Map(folders.map((folder) => [folder, new Map<string, string>()]));
  for (const [location, { size }] of source.files) {
    const folder = ancestorsOf(location).find((each) => contents.has(each));
    const path = pathFrom(folder ?? '.', location);
    if (!folder || isUsersOwn(path) || path.includes('__pycache__/')) continue;
    const bytes = size > limits.fileBytes ? undefined : await source.read(location).catch(() => undefined);
    const file = bytes && fingerprint(path, { bytes, executable: false });
    contents.get(folder)?.set(path, file?.sha256Lf ?? file?.sha256 ?? String(size));
  }
  return contents;
}

export const isLoadedBy = ({ fates }: InstalledSkill, agent: Agent) => {
  const fate = fates.get(agent);
  return typeof fate === 'string' && fate !== 'off';
};

/** What the list of an agent's skills takes of every conversation, and the room that the agent usually has for it. */
export function costFor(agent: Agent, skills: InstalledSkill[]): { tokens: number; budget?: Budget } {
  const { keys = {}, budgets, longestEntry } = rowOf(agent);
  const entries = skills.flatMap(({ skill, name, fates }) => {
    const fate = fates.get(agent);
    if (skill.userOnly && 'disable-model-invocation' in keys) return [];
    if (fate !== 'on') return fate === 'name-only' ? [name] : [];
    const text = [skill.description, 'when_to_use' in keys && skill.whenToUse].filter(Boolean).join(' ');
    return [`${name} ${text.slice(0, longestEntry)}`];
  });
  return {
    tokens: entries.reduce((sum, text) => sum + estimateTokens(text), 0),
    budget: budgets?.find(({ unit }) => unit === 'tokens'),
  };
}

/** The skills that at least one agent loads. */
export function loadedAmong(skills: InstalledSkill[]): Skill[] {
  const loaded = skills.filter((each) => [...each.fates.keys()].some((agent) => isLoadedBy(each, agent)));
  return [...new Set(loaded.map(({ skill }) => skill))];
}

export function skillsCalled(machine: Machine, skills: InstalledSkill[], typed: string): Skill[] {
  const location = shown(machine, resolve(typed));
  const found = skills.filter(
    ({ skill, name, paths }) =>
      [name, skill.name].includes(typed) || paths.some((path) => isWithin(path, location)),
  );
  if (found.length > 0) return found.map(({ skill }) => skill);
  throw new SkillsiteError(
    `No installed skill is called "${typed}".`,
    choicesHint(
      typed,
      skills.map(({ name }) => name),
    ),
  );
}
