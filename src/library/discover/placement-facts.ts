import { posix } from 'node:path';
import type { FileSource, SkippedEntry } from '../../files/file-source.ts';
import { CONFIG_FILE, type Config } from '../../model/config.ts';
import { refTo, type Fact } from '../../model/facts.ts';
import { ancestorsOf, isWithin, type LibraryPath } from '../../model/paths.ts';
import type { Skill } from '../../model/skill.ts';
import type { Layout } from './layout.ts';

/** What lies where no skill is read. `layers` holds every skill of the base layer, then of each root. */
export function placementFacts(
  { roots, strays, skipped }: Layout,
  { skills, layers }: { skills: Skill[]; layers: Skill[][] },
  source: FileSource,
  config: Config,
): Fact[] {
  const inRoots = roots.flatMap(({ root, leftOver }, index): Fact[] => {
    const layer = layers[index + 1] ?? [];
    const facts = emptyFolderFacts(leftOver, root, layer);
    return config.roots && layer.length === 0
      ? [...facts, { kind: 'empty-root', location: CONFIG_FILE, root }]
      : facts;
  });
  const rootFolders = roots.map(({ root }) => root);
  return [
    ...inRoots,
    ...skippedFacts(skipped, skills),
    ...outsideRootsFacts(strays, rootFolders, source, layers),
  ];
}

function skippedFacts(skipped: SkippedEntry[], skills: Skill[]): Fact[] {
  const byFolder = new Map(skills.map((skill) => [skill.path, skill]));
  return skipped.map(({ path, reason }) => {
    const skill = ancestorsOf(path).flatMap((folder) => byFolder.get(folder) ?? [])[0];
    return { kind: 'skipped', reason, location: path, skill: skill && refTo(skill) };
  });
}

/**
 * Folders that hold no skill, directly under a root or under a folder named `skills` that has some.
 * In `locations`, a folder with nothing in it ends with a slash.
 */
function emptyFolderFacts(locations: LibraryPath[], root: LibraryPath, skills: Skill[]): Fact[] {
  if (locations.length === 0) return [];
  const skillPaths = new Set(skills.map((skill) => skill.path));
  const holdsSkill = new Set(skills.flatMap((skill) => ancestorsOf(skill.entry.location)));
  const isSkillsFolder = (folder: string) =>
    folder === root ? root !== '.' : posix.basename(folder) === 'skills' && holdsSkill.has(folder);
  const facts = new Map<string, Fact>();
  for (const location of locations) {
    const above = ancestorsOf(location);
    const folder = above.findLast(
      (folder) => !holdsSkill.has(folder) && folder !== root && isWithin(root, folder),
    );
    if (folder === undefined || facts.has(folder) || !isSkillsFolder(posix.dirname(folder))) continue;
    if (above.some((outer) => skillPaths.has(outer))) continue;
    facts.set(folder, { kind: 'empty-folder', location: location.replace(/\/$/, ''), folder });
  }
  return [...facts.values()];
}

function outsideRootsFacts(
  outside: LibraryPath[],
  roots: LibraryPath[],
  source: FileSource,
  layers: Skill[][],
): Fact[] {
  if (outside.length === 0) return [];
  const realPathOf = (location: string) => source.files.get(location)?.realPath ?? location;
  const loaded = new Set(
    layers.flat().flatMap((skill) => skill.files.map((file) => realPathOf(file.location))),
  );
  const strays = outside.filter((location) => !loaded.has(realPathOf(location)));
  return strays
    .slice(0, 1)
    .map((location) => ({ kind: 'outside-roots', location, count: strays.length, roots }));
}
