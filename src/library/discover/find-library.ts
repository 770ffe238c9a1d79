import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { APPROVALS_FILE } from '../../model/capability.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import { isWithin, type AbsolutePath, type LibraryPath } from '../../model/paths.ts';
import { MANIFEST_FILE } from '../../pins/layout.ts';

const has = (folder: string, ...names: string[]) => names.some((name) => existsSync(join(folder, name)));
const isConfigured = (folder: string) => has(folder, CONFIG_FILE, MANIFEST_FILE, APPROVALS_FILE);
const isSkill = (folder: string) => has(folder, 'SKILL.md', 'skill.md');

/** The folders that may be the library that holds all of `targets`, likeliest first. */
export function librariesOf(targets: AbsolutePath[]): AbsolutePath[] {
  const [first = ''] = targets;
  let common = statSync(first).isDirectory() ? first : dirname(first);
  while (common !== dirname(common) && !targets.every((target) => holds(common, target))) {
    common = dirname(common);
  }
  if (isConfigured(common) || (has(common, 'skills') && !isSkill(common))) return [common];
  return [...new Set([...librariesAround(common, [process.cwd()]), common])];
}

/**
 * The libraries that `folder` may lie in, likeliest first. One of `projects` counts too, if it is the top of
 * the folder's repository.
 */
export function librariesAround(folder: AbsolutePath, projects: AbsolutePath[] = []): AbsolutePath[] {
  const line = upToRepository(folder);
  const skillsFolder = line.slice(0, -1).find((above) => basename(above) === 'skills');
  const candidates = [
    line.find(isConfigured),
    line.find((above) => projects.includes(above) && has(above, '.git')),
    skillsFolder && dirname(skillsFolder),
    line.find(isSkill),
  ];
  return [...new Set(candidates.filter((candidate) => candidate !== undefined))];
}

/** The library whose config or approvals would be passed over if `folder` were checked as a library of its own. */
export function libraryAbove(folder: AbsolutePath): AbsolutePath | undefined {
  if (!existsSync(folder)) return undefined;
  const [, ...above] = upToRepository(realpathSync(folder));
  return (
    above.find((outer) => has(outer, APPROVALS_FILE)) ??
    (isConfigured(folder) ? undefined : above.find(isConfigured))
  );
}

function upToRepository(folder: AbsolutePath): AbsolutePath[] {
  const line = [folder];
  for (let top = folder; !has(top, '.git') && top !== dirname(top);) line.push((top = dirname(top)));
  return line;
}

export function locationIn(folder: AbsolutePath, path: AbsolutePath): LibraryPath {
  return relative(folder, path).replaceAll(sep, '/') || '.';
}

export function holds(folder: AbsolutePath, path: AbsolutePath): boolean {
  const location = locationIn(folder, path);
  return !isWithin('..', location) && !isAbsolute(location);
}
