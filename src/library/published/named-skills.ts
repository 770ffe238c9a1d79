import { isWithin } from '../../model/paths.ts';
import type { Skill } from '../../model/skill.ts';
import { compareText } from '../../model/text.ts';

/** The other skills that this one links to or names, sorted. Those nested in it are part of it. */
export function skillsNamedBy(skill: Skill): Skill[] {
  const named = skill.relations.filter(({ kind }) => kind === 'defers-to' || kind === 'names');
  const linked = skill.files.flatMap((file) =>
    file.links.flatMap(({ target }) => ('skill' in target ? [target.skill] : [])),
  );
  // A relation means that the other skill is in the merged library, not an overridden one.
  const related = new Set(skill.relations.map((relation) => relation.skill));
  const isNested = (other: Skill) => other.parent !== undefined && isWithin(skill.path, other.path);
  return [...new Set([...named.map((relation) => relation.skill), ...linked])]
    .filter((other) => related.has(other) && !isNested(other))
    .sort((left, right) => compareText(left.slug, right.slug));
}
