import { existsSync, lstatSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { locationOf, userFolder } from '../install/agents.ts';
import { isSkillFile } from '../library/discover/discovery.ts';
import { rowOf, type Agent } from '../model/agents.ts';
import { remembered } from '../model/lazy.ts';
import type { AbsolutePath } from '../model/paths.ts';
import { claudePlugins, MANIFEST, type LoadedPlugin } from './claude-plugins.ts';
import { realPathOf, type Machine } from './machine.ts';

export type InstalledScope = 'project' | 'user' | 'plugin';

/** One agent's way to one skill. */
export interface Sighting {
  agent: Agent;
  scope: InstalledScope;
  path: AbsolutePath;
  /** The folder that really holds the skill. */
  real: AbsolutePath;
  /** For a project's skill, the folder that holds the agent's. */
  project?: AbsolutePath;
  plugin?: LoadedPlugin;
}

export interface Sightings {
  /** Each agent's, in the order in which its skills win a name. */
  sightings: Sighting[];
  plugins: LoadedPlugin[];
  /** Every folder that was looked in. */
  folders: Set<AbsolutePath>;
  brokenLinks: Set<AbsolutePath>;
  /** The folders that would be skills, but for the letter case of their SKILL.md. */
  misnamed: Set<AbsolutePath>;
}

const DEEPEST = 4;

export function findSightings(machine: Machine, agents: Agent[]): Sightings {
  const found: Sightings = {
    sightings: [],
    plugins: [],
    folders: new Set(),
    brokenLinks: new Set(),
    misnamed: new Set(),
  };
  const listings = new Map<AbsolutePath, AbsolutePath[]>();

  function isFolder(path: AbsolutePath): boolean {
    if (existsSync(path)) return statSync(path).isDirectory();
    if (
      existsSync(dirname(path)) &&
      statSync(dirname(path)).isDirectory() &&
      lstatSync(path, { throwIfNoEntry: false })
    )
      found.brokenLinks.add(path);
    return false;
  }
  function foldersIn(folder: AbsolutePath): AbsolutePath[] {
    try {
      const inner =
        listings.get(folder) ??
        (isFolder(folder) ? readdirSync(folder).sort() : [])
          .filter((name) => !name.startsWith('.') && name !== 'node_modules')
          .map((name) => join(folder, name))
          .filter(isFolder);
      listings.set(folder, inner);
      return inner;
    } catch {
      machine.unread.add(folder);
      return [];
    }
  }
  // Many agents read the same folders.
  const realOf = remembered(realSkillFolder, new Map());
  const isSkill = remembered((folder: AbsolutePath) => {
    const entry = join(folder, 'SKILL.md');
    try {
      if (!isFolder(entry) && existsSync(entry)) return true;
      if (isFolder(folder) && readdirSync(folder).some((name) => name !== 'SKILL.md' && isSkillFile(name)))
        found.misnamed.add(folder);
      return false;
    } catch {
      machine.unread.add(folder);
      return false;
    }
  }, new Map());
  function skillsIn(
    folder: AbsolutePath,
    depth: number,
    seen = new Set<AbsolutePath | undefined>(),
  ): AbsolutePath[] {
    return foldersIn(folder).flatMap((inner) => {
      if (isSkill(inner)) return [inner];
      const real = realPathOf(inner);
      return depth > 1 && !seen.has(real) ? skillsIn(inner, depth - 1, seen.add(real)) : [];
    });
  }

  for (const agent of agents) {
    const {
      project,
      user,
      readsParents,
      readsDeeper,
      precedence = ['project', 'user'],
    } = rowOf(agent).folders;
    const own = user.map((pattern) => userFolder(machine.home, pattern));
    const folders = {
      user: own.map((folder) => ({ folder, project: undefined })),
      // In the home folder, the user's skills are not a project's as well.
      project: (readsParents ? machine.upwards : [machine.folder])
        .flatMap((top) => project.map((folder) => ({ folder: join(top, folder), project: top })))
        .filter(({ folder }) => !own.includes(folder)),
    };
    const loose: AbsolutePath[] = [];
    for (const scope of precedence) {
      for (const { folder, project } of folders[scope]) {
        found.folders.add(folder);
        for (const path of skillsIn(folder, readsDeeper ? DEEPEST : 1))
          found.sightings.push({ agent, scope, path, real: realOf(path), project });
        if (agent === 'claude-code')
          loose.push(...foldersIn(folder).filter((inner) => existsSync(join(inner, MANIFEST))));
      }
    }
    if (agent !== 'claude-code') continue;
    found.plugins = claudePlugins(machine, loose);
    for (const plugin of found.plugins) {
      const paths = plugin.skillFolders
        .filter((folder) => !locationOf(plugin.folder, folder).startsWith('..'))
        .flatMap((folder) =>
          isSkill(folder) ? [folder] : folder === plugin.folder ? [] : skillsIn(folder, 1),
        );
      for (const path of new Set(paths))
        found.sightings.push({ agent, scope: 'plugin', path, real: realOf(path), plugin });
    }
  }
  return found;
}

/** Tools such as GNU Stow link each file of a skill, and not its folder. */
function realSkillFolder(folder: AbsolutePath): AbsolutePath {
  const entry = realPathOf(join(folder, 'SKILL.md')) ?? '';
  return basename(entry) === 'SKILL.md' ? dirname(entry) : (realPathOf(folder) ?? folder);
}
