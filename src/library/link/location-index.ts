import { posix } from 'node:path';
import { oncePer } from '../../model/lazy.ts';
import { ancestorsOf, pathFrom, type LibraryPath } from '../../model/paths.ts';
import type { LinkTarget, Skill, SkillFile } from '../../model/skill.ts';

/** Has an empty, `.` or `..` part. Few paths do, and normalising the rest takes time. */
const UNTIDY = /(^|\/)\.{0,2}(\/|$)/;

/** Says what lies at a location in the library. */
export class LocationIndex {
  readonly #files = new Map<string, { skill: Skill; file: SkillFile }>();
  readonly #skillFolders = new Map<string, Skill>();
  readonly #existing: Existing;

  /** `standIns` maps each overridden skill or dropped copy to the skill that is shown in its place. */
  constructor(locations: ReadonlySet<LibraryPath>, skills: Skill[], standIns: Map<Skill, Skill>) {
    this.#existing = existingIn(locations);
    for (const [placed, skill] of [...standIns, ...skills.map((skill) => [skill, skill] as const)]) {
      if (!placed.oneFile) this.#skillFolders.set(placed.path, skill);
      const shown = new Map(skill.files.map((file) => [file.path, file]));
      for (const { path, location } of placed.files) {
        const file = shown.get(path);
        if (file) this.#files.set(location, { skill, file });
      }
    }
  }

  at(path: string, anchor?: string): LinkTarget {
    const location = UNTIDY.test(path) ? posix.normalize(path).replace(/(?<=.)\/$/, '') : path;
    if (location === '..' || location.startsWith('../')) return { kind: 'outside', location };
    const owned = this.#files.get(location);
    if (owned) return { kind: 'file', ...owned, anchor };
    const skill = this.#skillFolders.get(location);
    if (skill) return { kind: 'file', skill, file: skill.entry, anchor };
    if (!this.#existing.paths.has(location)) {
      const caseMatch = this.#existing.byFoldedCase.get(fold(location));
      // macOS may store an accent apart from its letter, which is no fault of the link.
      if (caseMatch?.normalize() === location.normalize()) return this.at(caseMatch, anchor);
      return { kind: 'missing', location, caseMatch };
    }
    const folder = ancestorsOf(location).find((ancestor) => this.#skillFolders.has(ancestor)) ?? '';
    const owner = this.#skillFolders.get(folder);
    const inner = pathFrom(folder, location);
    return owner?.files.some((file) => file.path.startsWith(`${inner}/`))
      ? { kind: 'folder', skill: owner, path: inner }
      : { kind: 'repository', location, anchor };
  }
}

const fold = (path: string) => path.normalize().toLowerCase();

/** Every file and folder. */
interface Existing {
  paths: Set<LibraryPath>;
  byFoldedCase: Map<string, LibraryPath>;
}

/** Whether a file or a folder lies at `location`. */
export function existsIn(locations: ReadonlySet<LibraryPath>, location: LibraryPath): boolean {
  return existingIn(locations).paths.has(location);
}

/** Snapshots share their locations until a file comes or goes. */
const existingIn = oncePer((locations: ReadonlySet<LibraryPath>) => {
  const existing: Existing = { paths: new Set(['.']), byFoldedCase: new Map() };
  for (const location of locations) {
    for (const path of [location, ...ancestorsOf(location)]) {
      if (existing.paths.has(path)) break;
      existing.paths.add(path);
      existing.byFoldedCase.set(fold(path), path);
    }
  }
  return existing;
});
