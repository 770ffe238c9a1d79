import { readlinkSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { AGENTS, rowOf, type Agent } from '../model/agents.ts';
import { SkillsiteError } from '../model/errors.ts';
import { entryAt } from '../sources/store/on-disk.ts';

const SHARED = '.agents/skills';
const SETTING = /^\$\{(\w+):-([^}]*)\}/;

export const DEFAULT_AGENTS: Agent[] = ['claude-code', 'agents'];

/** Where skills are installed: a project's folder, or the user's home. */
export interface Scope {
  root: string;
  global: boolean;
  /** Leaves agents' settings out of account. */
  usual?: boolean;
}

/** The path of a folder in an agent's row, with the user's settings filled in. */
export function userFolder(home: string, pattern: string): string {
  const path = pattern.replace(
    SETTING,
    (_, name: string, usual: string) => process.env[name]?.trim() || usual,
  );
  return resolve(path.replace(/^~(?=[/\\])/, () => home));
}

/** One copy in the shared folder serves every agent that reads it, unless the user has moved an agent's own folder. */
function destinationOf({ root, global, usual }: Scope, agent: Agent): string {
  const { project, user, installsInOwn } = rowOf(agent).folders;
  const folders = global && !usual ? user : project;
  const isMoved = (pattern: string) => {
    const setting = SETTING.exec(pattern)?.[1];
    return setting !== undefined && !setting.startsWith('XDG_') && Boolean(process.env[setting]?.trim());
  };
  const shared = installsInOwn ? undefined : folders.find((folder) => folder.endsWith(SHARED));
  const folder = folders.find(isMoved) ?? shared ?? folders[0] ?? SHARED;
  return folders === user ? locationOf(root, userFolder(root, folder)) : folder;
}

/** The folders that these agents' skills go to, each once, even where one is a link to another. */
export function foldersOf(scope: Scope, agents: Agent[]): string[] {
  const folders = agents.map((agent) => {
    const real = realFolder(scope, agent);
    if (real) return real;
    throw new SkillsiteError(
      `${destinationOf(scope, agent)} is reached through a link that leads ${scope.global ? 'in a circle' : "to no agent's skill folder in this project"}.`,
      'Replace the link with a folder, or choose other agents with --agent.',
    );
  });
  return [...new Set(folders)].sort();
}

/** Every folder that some agent's skills would go to, with one agent that stands for it. */
export function agentsByFolder(scope: Scope): Map<string, Agent> {
  const agents = new Map<string, Agent>();
  for (const agent of ['agents' as const, ...AGENTS]) {
    const folder = realFolder(scope, agent);
    if (folder && !agents.has(folder)) agents.set(folder, agent);
  }
  return agents;
}

export const agentFolders = (scope: Scope) => [...agentsByFolder(scope).keys()];

/** The folders that an agent's link leads to. */
export const linkedFolders = (scope: Scope): string[] =>
  AGENTS.flatMap((agent) => {
    const real = realFolder(scope, agent);
    return real && real !== destinationOf(scope, agent) ? [real] : [];
  });

/** A repository's links are not trusted, so they may lead only to another agent's folder. The user's own are. */
function realFolder(scope: Scope, agent: Agent): string | undefined {
  const real = realLocation(scope.root, destinationOf(scope, agent));
  const isKnown = () =>
    AGENTS.some((other) => rowOf(other).folders.project.some((folder) => folder === real));
  return scope.global || isKnown() ? real : undefined;
}

export const locationOf = (root: string, path: string) => relative(root, path).replaceAll(sep, '/') || '.';

/** Where a location really lies. Undefined when its links go round in a circle. */
export function realLocation(root: string, location: string): string | undefined {
  let hops = 32;
  // `realpath` will not do: the folder that a link leads to is often not there before the first install.
  function follow(path: string): string {
    if (path === root || path === dirname(path)) return path;
    const near = join(follow(dirname(path)), basename(path));
    return hops > 0 && entryAt(near)?.isSymbolicLink() && hops--
      ? follow(resolve(dirname(near), readlinkSync(near)))
      : near;
  }
  const real = follow(resolve(root, location));
  return hops > 0 ? locationOf(root, real) : undefined;
}
