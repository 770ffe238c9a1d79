import { closest } from '../../model/text.ts';
import { isSkillFolderName } from '../../pins/manifest.ts';

interface Named {
  name: string;
  declaredName?: string;
  plugins: string[];
  sources?: string[];
}

/** What a skill of a source may be called: its name, `source:name` and `plugin:name`. */
export const spellingsOf = ({ name, plugins, sources = [] }: Named) => [
  name,
  ...new Set([...sources, ...plugins].map((owner) => `${owner}:${name}`)),
];

/** Returns a function that gives the skills which a typed name fits. A folder's name comes before a declared one. */
export function skillFinder<Skill extends Named>(skills: Skill[]): (typed: string) => Skill[] {
  function indexBy(nameOf: (skill: Skill) => string): Map<string, Skill[]> {
    const index = new Map<string, Skill[]>();
    for (const skill of skills)
      for (const key of spellingsOf({ ...skill, name: nameOf(skill) }))
        index.set(key, [...(index.get(key) ?? []), skill]);
    return index;
  }
  const [byName, byDeclared] = [
    indexBy(({ name }) => name),
    indexBy(({ name, declaredName = name }) => declaredName),
  ];
  return (typed) => byName.get(typed) ?? byDeclared.get(typed) ?? [];
}

/** The name to take a skill by. Folders of one name, as under `api/` and `web/`, are told apart by the names that they declare. */
export function nameAmong(skills: Named[], { name, declaredName = name }: Named): string {
  const isShared = skills.filter((other) => other.name === name).length > 1;
  return isShared && isSkillFolderName(declaredName) ? declaredName : name;
}

/** The hint for a name that is none of the `known` ones. */
export function choicesHint(typed: string, known: string[]): string {
  const names = [...new Set(known)].sort();
  const meant = closest(typed, names);
  return meant
    ? `Did you mean "${meant}"?`
    : `It has ${names.slice(0, 20).join(', ') || 'none'}${names.length > 20 ? ' and more' : ''}.`;
}

/** Those of its declared name too. */
export function allSpellingsOf(skill: Named): string[] {
  return [...spellingsOf(skill), ...spellingsOf({ ...skill, name: skill.declaredName ?? skill.name })];
}

/** Whether any of `names` means this skill. */
export const isCalled = (skill: Named, names: string[]) =>
  allSpellingsOf(skill).some((name) => names.includes(name));
