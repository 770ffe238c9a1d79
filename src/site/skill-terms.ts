import { perSkill } from '../library/link/skill-key.ts';
import { sha256 } from '../model/hashes.ts';
import type { Library } from '../model/library.ts';
import type { Skill, SkillFile } from '../model/skill.ts';
import { indexedSkills, mergeIndex } from '../search/build-index.ts';
import type { SkillText } from '../search/fields.ts';
import { similarSkills } from '../search/similar-skills.ts';
import { skillTerms, type SkillTerms } from '../search/skill-terms.ts';

/** The terms are made from this copy alone, so its hash cannot miss anything. */
function textOf(skill: Skill): SkillText {
  const { name, description, whenToUse, tags, category, group, sections, boundary, entry, files } = skill;
  const fileOf = <File extends SkillFile>({ path, document }: File) => ({
    path,
    document: document as File['document'],
  });
  const own = fileOf(entry);
  return {
    ...{ name, description, whenToUse, tags, category, group, sections, boundary },
    entry: own,
    files: files.map((file) => (file === entry ? own : fileOf(file))),
  };
}

export const hashOfTerms = perSkill((skill) =>
  sha256(JSON.stringify(textOf(skill), (key, value) => (key === 'document' ? value?.digest : value))),
);

/** A skill's part of the search index. */
export const termsOfSkill = (skill: Skill, remember: Library['remember']): SkillTerms =>
  remember(['terms', hashOfTerms(skill)], () => skillTerms(textOf(skill)));

/** The index that the site publishes, for the terminal and MCP. */
export const searchIndexOf = ({ skills, remember }: Library) =>
  mergeIndex(
    indexedSkills(skills),
    skills.map((skill) => termsOfSkill(skill, remember)),
  );

/** Returns a function that gives the skills whose wording is most like that of one. */
export function similarAmong({ skills, remember }: Library): (skill: Skill) => Skill[] {
  const similarTo = similarSkills(skills.map((skill) => termsOfSkill(skill, remember)));
  const places = new Map(skills.map((skill, at) => [skill, at]));
  return (skill) => similarTo(places.get(skill) ?? -1).flatMap((place) => skills[place] ?? []);
}
