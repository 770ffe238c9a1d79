import type { ContentCache } from '../cache/content-cache.ts';
import { sha256 } from '../model/hashes.ts';
import type { Skill } from '../model/skill.ts';
import { outlineFields } from '../search/fields.ts';
import { similarSkills } from '../search/similar-skills.ts';
import { perSkill } from '../validate/per-skill.ts';

const outlineOf = perSkill(outlineFields);
const hashOfOutline = perSkill((skill) => sha256(JSON.stringify(outlineOf(skill))));

/** Every skill's page needs the answer before its hash is known, and most edits leave it as it was. */
export function rememberedSimilarSkills(skills: Skill[], cache: ContentCache): Map<Skill, Skill[]> {
  const places = cache.remember(['similar', skills.map(hashOfOutline).join()], () => {
    const placeOf = new Map(skills.map((skill, at) => [skill, at]));
    const similar = similarSkills(skills, skills.map(outlineOf));
    return skills.map((skill) => (similar.get(skill) ?? []).flatMap((other) => placeOf.get(other) ?? []));
  });
  return new Map(
    skills.map((skill, at) => [skill, (places[at] ?? []).flatMap((place) => skills[place] ?? [])]),
  );
}
