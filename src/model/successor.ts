import { SkillsiteError } from './errors.ts';
import type { Library } from './library.ts';
import { followRetired, type Succession } from './retired.ts';
import { skillNamed } from './skill-lookup.ts';
import type { Skill } from './skill.ts';
import { truncate } from './text.ts';

type Names = Pick<Library, 'skills' | 'retired'>;

/** What became of a name that no skill of the library answers to. */
export function successionOf({ skills, retired }: Names, name: string): Succession | undefined {
  return followRetired(retired, name, (each) => skills.some((skill) => answersTo(skill, each)));
}

const answersTo = ({ name, slug }: Skill, wanted: string) => name === wanted || slug === wanted;

/** The skill that has a name now, or that took its place. Undefined if several have it. */
export function skillNowNamed(library: Names, name: string): Skill | undefined {
  const succession = successionOf(library, name);
  const now = succession?.kind === 'replaced' ? succession.successor : name;
  const [skill, another] = library.skills.filter((each) => answersTo(each, now));
  return another ? undefined : skill;
}

/** As `skillNamed`, but an old name gives its successor. `notes` tell of that, and of a deprecation. */
export function skillOrSuccessor(
  library: Names,
  typed: string,
  otherwise: string,
): { skill: Skill; notes: string[] } {
  const name = typed.replace(/^[/@$]?([^:]+:)?/, '');
  const succession = successionOf(library, name);
  const reason = reasonAfter(succession?.chain.findLast((entry) => entry.reason)?.reason);
  if (succession && succession.kind !== 'replaced')
    throw new SkillsiteError(`The skill "${name}" was retired.${reason}`, otherwise);
  const skill = skillNamed(library.skills, succession?.successor ?? typed, otherwise);
  const notes = succession ? [`"${name}" was replaced by "${skill.name}".${reason}`] : [];
  if (skill.deprecation) {
    const replacement = replacementOf(library, skill);
    const instead = replacement ? ` Use "${replacement.name}" instead.` : '';
    notes.push(`"${skill.name}" is deprecated.${instead}${reasonAfter(skill.deprecation.reason)}`);
  }
  return { skill, notes };
}

const reasonAfter = (reason?: string) => (reason ? ` Reason: ${truncate(reason, 300)}` : '');

/** The skill that a deprecated one's `replaced-by` leads to. */
export function replacementOf(library: Names, skill: Skill): Skill | undefined {
  const [, plugin, name] = /^(?:([^:]+):)?(.+)$/.exec(skill.deprecation?.replacedBy ?? '') ?? [];
  if (name === undefined) return undefined;
  const inPlugin = library.skills.find(
    (other) => other.name === name && other.plugins.includes(plugin ?? ''),
  );
  return inPlugin ?? skillNowNamed(library, name);
}
