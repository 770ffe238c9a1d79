import type { PublishedLibrary } from '../../library/published/published-library.ts';
import { remembered } from '../../model/lazy.ts';
import type { Skill } from '../../model/skill.ts';
import { skillNowNamed, successionOf } from '../../model/successor.ts';

export interface OldName {
  slug: string;
  successor?: Skill;
  reason?: string;
}

/** The retired names that no skill has taken again. */
export const oldNamesOf = remembered(
  (library: PublishedLibrary): OldName[] =>
    library.retired.flatMap(({ name }) => {
      const succession = successionOf(library, name);
      const reason = succession?.chain.findLast((entry) => entry.reason)?.reason;
      return succession ? { slug: name, successor: skillNowNamed(library, name), reason } : [];
    }),
  new WeakMap(),
);
