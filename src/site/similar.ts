import type { ContentCache } from '../cache/content-cache.ts';
import { sha256 } from '../model/hashes.ts';
import type { Skill } from '../model/skill.ts';
import { allFields, disclaimerOf } from '../search/fields.ts';
import { similarSkills } from '../search/similar-skills.ts';
import { skillTerms, type SkillTerms } from '../search/skill-terms.ts';
import { perSkill } from '../validate/per-skill.ts';

const hashOfText = perSkill((skill) => sha256(JSON.stringify([allFields(skill), disclaimerOf(skill)])));
const knownTerms = perSkill((): { terms?: SkillTerms } => ({}));

export function rememberedTerms(skill: Skill, cache: ContentCache): SkillTerms {
  return (knownTerms(skill).terms ??= cache.remember(['terms', hashOfText(skill)], () => skillTerms(skill)));
}

export function rememberedSimilarSkills(skills: Skill[], cache: ContentCache) {
  const similarTo = similarSkills(skills.map((skill) => rememberedTerms(skill, cache)));
  const places = new Map(skills.map((skill, at) => [skill, at]));
  return (skill: Skill) => similarTo(places.get(skill) ?? -1).flatMap((place) => skills[place] ?? []);
}
