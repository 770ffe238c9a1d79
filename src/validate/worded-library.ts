import type { DocumentProblem, FrontmatterProblem } from '../model/document.ts';
import type { Library } from '../model/library.ts';
import { wordsFrom, type Words } from '../model/messages.ts';
import type { Skill } from '../model/skill.ts';
import { notices, type Notice } from './notices.ts';
import { problemWords } from './problem-words.ts';
import { rules } from './rule-list.ts';
import { frontmatterInvalid } from './rules/frontmatter-invalid.ts';
import { frontmatterMissing } from './rules/frontmatter-missing.ts';

type Leaf =
  | string
  | number
  | boolean
  | undefined
  | ReadonlySet<unknown>
  | ReadonlyMap<unknown, unknown>
  | ((...values: never[]) => unknown);

/** The same shape, with words on every problem in it. */
type Worded<Part> = Part extends Leaf
  ? Part
  : Part extends DocumentProblem | FrontmatterProblem
    ? Part & Words
    : { [Key in keyof Part]: Worded<Part[Key]> };

export type WordedSkill = Worded<Skill>;

/** The library that the package exports, whose faults are in words too. */
export interface WordedLibrary extends Library {
  skills: WordedSkill[];
  notices: (Omit<Notice, 'skill'> & { skill?: WordedSkill })[];
}

const frontmatterMessages = { ...frontmatterMissing.messages, ...frontmatterInvalid.messages };

/** Adds the words to the library's own documents, so it must be one that nothing else holds. */
export function withWords(library: Library): WordedLibrary {
  const everySkill = library.skills.flatMap((skill) => [skill, ...skill.overrides]);
  for (const { document } of everySkill.flatMap(({ files }) => files)) {
    if (document?.problem) Object.assign(document.problem, problemWords(document.problem));
    for (const problem of document?.frontmatter.problems ?? [])
      Object.assign(problem, wordsFrom(frontmatterMessages, problem));
  }
  const byPath = new Map(everySkill.map((skill) => [skill.path, skill as WordedSkill]));
  return {
    ...library,
    skills: library.skills as WordedSkill[],
    notices: notices(library.facts, rules).map(({ skill, ...notice }) => ({
      ...notice,
      ...(skill && { skill: byPath.get(skill.path) }),
    })),
  };
}
