import type { Library } from '../../model/library.ts';
import { isCredentialFile } from '../../model/never-published.ts';
import { isWithin } from '../../model/paths.ts';
import type { PluginFile } from '../../model/plugin.ts';
import { ownFoldersOf, type Choice } from './choice.ts';
import { isOwnRecord } from './narrow-plugins.ts';
import { isDoubted } from './private-paths.ts';

/** The locations that are left out, by cause. They are for the owner, and never for a page. */
export interface LeftOut {
  /** Files that would be published but for a real-looking key. */
  keys: string[];
  /** Files of published skills and plugins that are named like credentials. */
  credentials: string[];
  /** Files of published skills that really lie in an internal skill or are excluded. */
  withheld: string[];
  /** Each SKILL.md whose skill is left out only because it may be internal. */
  doubted: string[];
  /** Files in a plugin's folder that no rule lets it publish. */
  untracked: string[];
  unused: string[];
  /** Settings that are published with variables in place of their credentials. */
  rewritten: string[];
}

const locationsOf = (files: { location: string }[]) => [...new Set(files.map(({ location }) => location))];

/** The files of plugins that no rule lets out. */
export function refusedOf({ offered, isHidden }: Choice, permitted: PluginFile[]): PluginFile[] {
  const allowed = new Set(locationsOf(permitted));
  return offered
    .flatMap(({ files }) => files)
    .filter(({ location }) => !allowed.has(location) && !isHidden(location) && !isOwnRecord(location));
}

export function leftOutOf(
  { locations }: Library,
  { kept, dropped, offered, keys, isHidden }: Choice,
  refused: PluginFile[],
  rewritten: string[],
): LeftOut {
  const folders = [...Array.from(kept, ({ path }) => path), ...ownFoldersOf(offered)];
  return {
    keys: [...keys].sort(),
    credentials: [...locations].filter(
      (at) => isCredentialFile(at) && folders.some((folder) => isWithin(folder, at)),
    ),
    withheld: locationsOf([...kept].flatMap(({ files }) => files)).filter(
      (at) => isHidden(at) && !keys.has(at) && !isOwnRecord(at),
    ),
    doubted: dropped.filter(isDoubted).map(({ entry }) => entry.location),
    untracked: locationsOf(refused.filter(({ tracking }) => tracking === 'untracked')),
    unused: locationsOf(refused.filter(({ tracking }) => tracking !== 'untracked')),
    rewritten,
  };
}
