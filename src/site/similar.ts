import type { ContentCache } from '../cache/content-cache.ts';
import type { Skill } from '../model/skill.ts';
import { outlineFields } from '../search/fields.ts';
import { similarSkills } from '../search/similar-skills.ts';

/** Every skill's page needs the answer before its hash is known, and most edits leave it as it was. */
export function rememberedSimilarSkills(skills: Skill[], cache: ContentCache): Map<Skill, Skill[]> {
  const outlines = skills.flatMap((skill) => Object.values(outlineFields(skill)));
  const places = cache.remember(['similar', ...outlines], () => {
    const placeOf = new Map(skills.map((skill, at) => [skill, at]));
    const similar = similarSkills(skills);
    return skills.map((skill) => (similar.get(skill) ?? []).flatMap((other) => placeOf.get(other) ?? []));
  });
  return new Map(
    skills.map((skill, at) => [skill, (places[at] ?? []).flatMap((place) => skills[place] ?? [])]),
  );
}
