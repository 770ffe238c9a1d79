import { existsSync, realpathSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { readOrigin, type Origin } from '../git/checkout.ts';
import { readHistory, type History } from '../git/history.ts';
import type { Config } from '../model/config.ts';
import type { SkillFile, UpstreamSource } from '../model/skill.ts';
import type { Addresses, Repository } from '../publish/addresses.ts';
import type { Site } from './site.ts';
import { ancestorsOf } from '../model/paths.ts';

export interface GitFacts {
  history?: History;
  origin?: Origin;
}

export async function readGitFacts(folder: string): Promise<GitFacts> {
  const history = await readHistory(folder);
  return { history, origin: history && (await readOrigin(folder)) };
}

export function repositoryOf(config: Config, { history, origin }: GitFacts): Repository | undefined {
  const found = config.repository ? { url: config.repository, branch: undefined } : origin;
  if (!found) return undefined;
  return { url: found.url, branch: config.branch ?? found.branch ?? 'main', prefix: history?.prefix ?? '' };
}

/** Where each file of the library is kept, and when it last changed. */
export function fileOrigins(
  folder: string,
  { history }: GitFacts,
  addresses: Addresses,
  sources: UpstreamSource[],
): Pick<Site, 'sourceOf' | 'lastCommitTime' | 'lastUpdated'> {
  const root = realpathSync(folder);

  /** A link's own page in a repository shows only the path that it leads to. */
  function real(location: string): string {
    const path = join(root, location);
    return existsSync(path) ? relative(root, realpathSync(path)).replaceAll(sep, '/') : location;
  }
  /** git knows no file by a path that passes through a link. */
  const tracked = (location: string) => (history?.committed.has(location) ? location : real(location));

  /** The commit that vendored a skill says nothing of when it was written. */
  const changed = new Map(sources.flatMap((source) => Object.entries(source.changed ?? {})));
  const changedUpstream = (location: string) =>
    changed.size > 0 ? ancestorsOf(location).flatMap((folder) => changed.get(folder) ?? [])[0] : undefined;

  function lastCommitTime(files: SkillFile[]): number | undefined {
    const timeOf = ({ location }: SkillFile) =>
      changedUpstream(location) ?? (history && history.committed.get(tracked(location))) ?? 0;
    return files.reduce((last, file) => Math.max(last, timeOf(file)), 0) || undefined;
  }

  return {
    sourceOf: (action, location) => addresses.repository && addresses.inRepository(action, real(location)),
    lastCommitTime,
    lastUpdated(files) {
      const seconds = lastCommitTime(files);
      return seconds ? new Date(seconds * 1000).toJSON()?.slice(0, 10) : undefined;
    },
  };
}
