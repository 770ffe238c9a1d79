import { posix } from 'node:path';
import type { Commit } from '../git/commit-log.ts';
import { isSkillFile } from '../library/discover/discovery.ts';
import { ancestorsOf } from '../model/paths.ts';
import { compareText } from '../model/text.ts';
import type { PastTree } from './past-tree.ts';

/** Enough skills to show which lines come from a template, and so are no sign of a rename. */
const NEIGHBOURS = 8;

/**
 * The folders and loose files that must be read to tell what a commit did to skills. A folder is the outermost
 * skill around a changed file, since a SKILL.md above may keep it private. `tree` is as the commit left it.
 */
export function touchedPlaces({ files }: Commit, tree: PastTree, roots: string[]): Set<string> {
  const entries = files.filter(({ path }) => isSkillFile(path));
  const changedFolders = new Set(entries.map(({ path }) => posix.dirname(path)));
  const isSkillFolder = (folder: string) => tree.skillFolders.has(folder) || changedFolders.has(folder);
  function placeOf(path: string): string[] {
    const outermost = ancestorsOf(path).findLast(isSkillFolder);
    if (outermost !== undefined) return [outermost];
    const folder = posix.dirname(path);
    return /\.md$/i.test(path) && (roots.includes(folder) || posix.basename(folder) === 'skills')
      ? [path]
      : [];
  }

  const places = new Set(files.flatMap(({ path }) => placeOf(path)));
  const among = (test: (folder: string) => boolean) => [...tree.skillFolders].filter(test).sort(compareText);
  const more: string[] = [];
  if (places.size > 0) {
    // A skill of the same name may override it, be overridden by it, or be the original of which it is a copy.
    const names = new Set([...places].map((place) => posix.basename(place, '.md')));
    more.push(...among((folder) => names.has(posix.basename(folder))));
  }
  if (entries.some(({ before }) => !before) && entries.some(({ after }) => !after)) {
    const parents = new Set([...places].map((place) => posix.dirname(place)));
    more.push(
      ...among((folder) => !places.has(folder) && parents.has(posix.dirname(folder))).slice(0, NEIGHBOURS),
    );
  }
  return new Set([...places, ...more.flatMap((folder) => placeOf(`${folder}/SKILL.md`))]);
}
