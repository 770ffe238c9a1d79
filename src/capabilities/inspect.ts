import { CAPABILITY_KINDS, type Inspection } from '../model/capability.ts';
import type { Library } from '../model/library.ts';
import { pathFrom } from '../model/paths.ts';
import type { Skill } from '../model/skill.ts';
import { compareText } from '../model/text.ts';
import { inspectFile } from './inspect-file.ts';

/** What a skill can do, with the skills nested in it. It runs nothing and reads no disk or network. */
export function inspectSkill(library: Library, skill: Skill): Inspection {
  const withNested = (outer: Skill): Skill[] => [outer, ...outer.children.flatMap(withNested)];
  return merged(
    withNested(skill).flatMap((owner) =>
      owner.files.map((file) => {
        const path = owner === skill ? file.path : pathFrom(skill.path, file.location);
        return inspectFile({ ...file, path }, file === owner.entry, library.remember);
      }),
    ),
  );
}

function merged(parts: Inspection[]): Inspection {
  return {
    capabilities: parts
      .flatMap(({ capabilities }) => capabilities)
      .sort(
        (left, right) =>
          CAPABILITY_KINDS.indexOf(left.kind) - CAPABILITY_KINDS.indexOf(right.kind) ||
          compareText(left.subject, right.subject) ||
          compareText(left.location, right.location),
      ),
    uninspected: parts.flatMap(({ uninspected }) => uninspected),
  };
}
