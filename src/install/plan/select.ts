import { SkillsiteError } from '../../model/errors.ts';
import { takesAll, type Choice } from '../files/choices.ts';
import type { Offer, OfferedSkill } from '../../sources/choose/offer.ts';
import { choicesHint, skillFinder, spellingsOf } from '../../sources/choose/names.ts';

/** For messages: the command that drops a skill, and the choice that is already recorded. */
export interface Asking {
  remove: string;
  recorded?: Choice;
}

/** The skills that a choice takes from an offer. */
export function selectSkills(offer: Offer, choice: Choice, { remove, recorded }: Asking): OfferedSkill[] {
  const skillsCalled = skillFinder(offer.skills);
  const plugins = new Set(offer.skills.flatMap((skill) => skill.plugins));
  const ofPlugin = (name: string) => offer.skills.filter((skill) => skill.plugins.includes(name));

  function pick(
    key: 'skills' | 'collections' | 'plugins',
    known: string[],
    find: (name: string) => OfferedSkill[] | undefined,
  ) {
    const what = key.slice(0, -1);
    return choice[key].flatMap((name) => {
      const found = find(name);
      if (found) return found;
      const flag = key === 'skills' ? '' : ` --${what}`;
      const drop = recorded?.[key].includes(name) ? ` To drop it, run \`${remove}${flag} ${name}\`.` : '';
      const isSet = key === 'skills' && (plugins.has(name) || offer.collections.has(name));
      const advice = isSet
        ? `For that set of skills, give --${plugins.has(name) ? 'plugin' : 'collection'} ${name}.`
        : choicesHint(name, known);
      throw new SkillsiteError(`${choice.source} publishes no ${what} "${name}".`, advice + drop);
    });
  }
  const orNone = (skills: OfferedSkill[]) => (skills.length > 0 ? skills : undefined);
  const named = pick(
    'skills',
    offer.skills.map(({ name }) => name),
    (name) => orNone(skillsCalled(name)),
  );
  const inSets = [
    ...pick(
      'collections',
      [...offer.collections.keys()],
      (name) => offer.collections.get(name) ?? orNone(ofPlugin(name)),
    ),
    ...pick('plugins', [...plugins], (name) => orNone(ofPlugin(name))),
  ];

  const isWanted = (skill: OfferedSkill) => !spellingsOf(skill).some((name) => choice.except.includes(name));
  const chosen = [...named, ...(takesAll(choice) ? offer.skills : inSets).filter(isWanted)];
  const linked =
    choice.withLinks && !takesAll(choice) ? chosen.flatMap((skill) => linksOf(skill, choice)) : [];
  return requireOwnFolders([...new Set([...chosen, ...linked.filter(isWanted)])], choice);
}

function linksOf({ links }: OfferedSkill, { source }: Choice): OfferedSkill[] {
  if (links) return links();
  throw new SkillsiteError(
    `${source} does not say which skills name each other.`,
    'Leave out --with-links, or install from its repository or from the top of a site that skillsite built.',
  );
}

function requireOwnFolders(skills: OfferedSkill[], { source }: Choice): OfferedSkill[] {
  const byFolder = new Map<string, OfferedSkill>();
  for (const skill of skills) {
    const other = byFolder.get(skill.name.toLowerCase());
    byFolder.set(skill.name.toLowerCase(), skill);
    if (!other) continue;
    const [first, second] = [other, skill].map((each) => spellingsOf(each).at(-1));
    throw new SkillsiteError(
      `${source} has two different skills named "${skill.name}"${first === second ? '' : `, ${first} and ${second}`}, and one folder cannot hold both.`,
      first === second
        ? 'Name the skills to install without it, or ask its owner to rename one.'
        : `Name the one that you want, such as ${second}, or take one plugin's skills with --plugin.`,
    );
  }
  return skills;
}
