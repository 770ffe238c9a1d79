import type { Library } from '../model/library.ts';
import type { Skill } from '../model/skill.ts';
import { notices, type Notice } from './notices.ts';
import { rules } from './rule-list.ts';

/** The library that the package exports, whose faults are in words too. */
export interface WordedLibrary extends Library {
  notices: (Notice & { skill?: Skill })[];
}

export function withWords(library: Library): WordedLibrary {
  const everySkill = library.skills.flatMap((skill) => [skill, ...skill.overrides]);
  const byPath = new Map(everySkill.map((skill) => [skill.path, skill]));
  return {
    ...library,
    notices: notices(library.facts, rules).map(({ skill, ...notice }) => ({
      ...notice,
      ...(skill && { skill: byPath.get(skill.path) }),
    })),
  };
}
