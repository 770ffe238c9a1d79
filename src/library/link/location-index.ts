import { posix } from 'node:path';
import { ancestorsOf, pathFrom } from '../../model/paths.ts';
import type { LinkTarget, Skill, SkillFile } from '../../model/skill.ts';

/** Has an empty, `.` or `..` part. Few paths do, and normalising the rest takes time. */
const UNTIDY = /(^|\/)\.{0,2}(\/|$)/;

/** Says what lies at a location in the library. */
export class LocationIndex {
  readonly #files = new Map<string, { skill: Skill; file: SkillFile }>();
  readonly #skillFolders = new Map<string, Skill>();
  /** Every file and folder. */
  readonly #existing = new Set<string>(['.']);
  readonly #byFoldedCase = new Map<string, string>();

  /** `standIns` maps each overridden skill or dropped copy to the skill that is shown in its place. */
  constructor(locations: Iterable<string>, skills: Skill[], standIns: Map<Skill, Skill>) {
    for (const location of locations) {
      for (const path of [location, ...ancestorsOf(location)]) {
        if (this.#existing.has(path)) break;
        this.#existing.add(path);
        this.#byFoldedCase.set(fold(path), path);
      }
    }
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
    if (!this.#existing.has(location)) {
      const caseMatch = this.#byFoldedCase.get(fold(location));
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
