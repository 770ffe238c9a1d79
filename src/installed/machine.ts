import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, sep } from 'node:path';
import { realFolder } from '../files/folder-source.ts';
import { locationOf } from '../install/agents.ts';
import type { AbsolutePath, LibraryPath } from '../model/paths.ts';

/** Where an agent is started. */
export interface Machine {
  home: AbsolutePath;
  folder: AbsolutePath;
  /** The folder, then each one above it up to the top of its repository. */
  upwards: AbsolutePath[];
  /** The settings and records that were looked for. */
  settings: Set<AbsolutePath>;
  /** What should have been read and could not be, so that the answer may be incomplete. */
  unread: Set<AbsolutePath>;
  /** Those that are switched on, but are not installed or no longer in their marketplace. */
  absentPlugins: Set<string>;
}

export function machineAt(typed: string, home = homedir()): Machine {
  const folder = realpathSync.native(realFolder(typed));
  const upwards = [folder];
  for (let at = folder; !existsSync(join(at, '.git')); upwards.push((at = dirname(at)))) {
    if (at !== dirname(at)) continue;
    upwards.length = 1;
    break;
  }
  return {
    home: realPathOf(home) ?? home,
    folder,
    upwards,
    settings: new Set(),
    unread: new Set(),
    absentPlugins: new Set(),
  };
}

/** Undefined for a path that leads nowhere. */
export function realPathOf(path: AbsolutePath): AbsolutePath | undefined {
  return existsSync(path) ? realpathSync.native(path) : undefined;
}

/** A path as the user would type it: from the current folder, from `~`, or whole. */
export function shown({ home }: Machine, path: AbsolutePath, from = process.cwd()): LibraryPath {
  const within = (folder: string) => {
    const location = locationOf(folder, path);
    return /^\.\.?(\/|$)/.test(location) || isAbsolute(location) ? undefined : location;
  };
  const [near, inHome] = [within(from), within(home)];
  if (inHome !== undefined && (near === undefined || near.length >= inHome.length)) return `~/${inHome}`;
  return near ?? path.replaceAll(sep, '/');
}
