import { isWithheld, privateSkillNames } from '../library/published/private-paths.ts';
import type { PublishedLibrary } from '../library/published/published-library.ts';
import type { Library } from '../model/library.ts';
import type { Skill } from '../model/skill.ts';
import { skillNowNamed } from '../model/successor.ts';
import type { Side, Step } from './commit-steps.ts';

/** What has become of a past skill: one of today's, nothing, or something that is not published. */
export type Fate = Skill | 'gone' | 'hidden';

/** Follows skills back through moves and renames, so that one which is private today has no past under any name. */
export class Lineage {
  readonly #published: PublishedLibrary;
  readonly #isPrivate: (location: string) => boolean;
  readonly #byPath: Map<string, Fate>;
  /** Of skills that are private today, or that were when they were removed. */
  readonly hiddenNames = new Set<string>();

  constructor(whole: Library, published: PublishedLibrary, isPrivate: (location: string) => boolean) {
    this.#isPrivate = isPrivate;
    this.#published = published;
    this.#byPath = new Map(published.skills.map((skill) => [skill.path, skill]));
    for (const skill of whole.skills.filter(isWithheld)) this.#hide(skill.name);
    for (const name of privateSkillNames(whole, whole.skills)) this.#hide(name);
  }

  /** The fate of each step of a commit. Call it for the newest commit first. */
  follow(steps: Step[]): Fate[] {
    const fates = steps.map((step) => this.#fateOf(step));
    for (const { after } of steps) if (after) this.#byPath.delete(after.path);
    for (const [index, { before, after }] of steps.entries()) {
      const fate = fates[index] ?? 'hidden';
      if (before) this.#byPath.set(before.path, fate);
      for (const side of [before, after])
        if (side && (fate === 'hidden' || !side.isPublished)) this.#hide(side.name);
    }
    return fates;
  }

  #fateOf({ before, after }: Step): Fate {
    if (after) return this.#byPath.get(after.path) ?? this.#movedSinceCommit(after);
    if (!before?.isPublished || this.#isHidden(before)) return 'hidden';
    return skillNowNamed(this.#published, before.name) ?? 'gone';
  }

  /** No commit tells what became of it. Unless its name is still there, it may have been made private. */
  #movedSinceCommit(side: Side): Fate {
    if (this.#isHidden(side) || this.#published.locations.has(side.entry)) return 'hidden';
    return skillNowNamed(this.#published, side.name) ?? 'hidden';
  }

  #isHidden({ name, entry }: Side): boolean {
    return this.hiddenNames.has(name) || this.#isPrivate(entry);
  }

  #hide(name: string): void {
    if (!this.#published.skills.some((skill) => skill.name === name)) this.hiddenNames.add(name);
  }
}
