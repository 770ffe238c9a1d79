import { readlinkSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isSafePath } from '../files/safe-path.ts';
import { AGENTS, rowOf, type Agent } from '../model/agents.ts';
import { SkillsiteError } from '../model/errors.ts';
import { entryAt } from '../sources/store/on-disk.ts';

const SHARED = '.agents/skills';

export const DEFAULT_AGENTS: Agent[] = ['claude-code', 'agents'];

/** One copy in the shared folder serves every agent that reads it. */
function folderOf(agent: Agent): string {
  const { project, installsInOwn } = rowOf(agent).folders;
  return project.includes(SHARED) && !installsInOwn ? SHARED : (project[0] ?? SHARED);
}

/** Where skills are installed: a project's folder, or the user's home. */
export interface Scope {
  root: string;
  global: boolean;
}

/** The folders that these agents read, each once, even where one is a link to another. */
export function foldersOf(scope: Scope, agents: Agent[]): string[] {
  const folders = [...new Set(agents.map(folderOf))].map((folder) => {
    const real = realFolder(scope, folder);
    if (real) return real;
    throw new SkillsiteError(
      `${folder} is reached through a link that leads ${scope.global ? 'out of the home folder' : "to no agent's skill folder in this project"}.`,
      'Replace the link with a folder, or choose other agents with --agent.',
    );
  });
  return [...new Set(folders)].sort();
}

export function isAgentFolder(scope: Scope, folder: string): boolean {
  return AGENTS.map(folderOf).some((known) => realFolder(scope, known) === folder);
}

/** A repository's links are not trusted, so they may lead only to another agent's folder. The user's own are. */
function realFolder({ root, global }: Scope, folder: string): string | undefined {
  const real = followLinks(root, folder);
  return global || AGENTS.map(folderOf).some((known) => known === real) ? real : undefined;
}

/** `realpath` will not do: the folder that a link leads to is often not there before the first install. */
function followLinks(root: string, folder: string, hops = 8): string | undefined {
  const parts = folder.split('/');
  for (let length = 1; length <= parts.length; length++) {
    const path = join(root, ...parts.slice(0, length));
    const entry = entryAt(path);
    if (entry?.isDirectory()) continue;
    if (!entry?.isSymbolicLink()) break;
    const target = relative(root, resolve(path, '..', readlinkSync(path), ...parts.slice(length)));
    const next = target.replaceAll(sep, '/');
    return hops > 0 && !isAbsolute(target) && isSafePath(next)
      ? followLinks(root, next, hops - 1)
      : undefined;
  }
  return folder;
}
