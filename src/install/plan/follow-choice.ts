import { followRetired } from '../../model/retired.ts';
import { fateOf } from '../../sources/choose/retired-names.ts';
import { takesAll, type Choice } from '../files/choices.ts';
import type { Offer } from '../../sources/choose/offer.ts';
import { selectSkills, type Asking } from './select.ts';
import { skillFinder } from '../../sources/choose/names.ts';

export interface Followed {
  /** Undefined when every skill that it named is retired. */
  choice?: Choice;
  /** From each retired skill to its successor, if it has one. */
  successors: Map<string, string | undefined>;
  /** A sentence for each retired skill. */
  news: string[];
}

/** The choice with successors in place of retired names, both those that it lists and those that are `installed`. */
export function followChoice(offer: Offer, before: Choice, installed: string[], asking: Asking): Followed {
  const skillsCalled = skillFinder(offer.skills);
  const source = { retired: offer.retired, isSkill: (name: string) => skillsCalled(name).length > 0 };
  const [successors, news] = [new Map<string, string | undefined>(), new Set<string>()];

  function renamed(typed: string): string[] {
    const name = typed.slice(typed.lastIndexOf(':') + 1);
    const fate = fateOf(name, source, asking.remove);
    if (!fate) return [typed];
    const { successor } = fate;
    news.add(fate.news);
    successors.set(name, successor);
    if (successor === undefined) return [];
    const qualified = typed.slice(0, -name.length) + successor;
    return [skillsCalled(qualified).length > 0 ? qualified : successor];
  }

  const skills = before.skills.flatMap(renamed);
  const wanted = installed.flatMap(renamed);
  // What was left out stays out under its new name, unless that skill also stands for one that is wanted.
  const except = before.except.map((name) => {
    const succession = followRetired(source.retired, name, source.isSkill);
    return succession?.kind === 'replaced' && !wanted.includes(succession.successor)
      ? succession.successor
      : name;
  });
  const choice = { ...before, skills, except };
  if (takesAll(choice) && !takesAll(before)) return { successors, news: [...news] };

  // A successor may lie outside the collection or plugin that brought the old skill.
  const covered = new Set([...selectSkills(offer, choice, asking).map(({ name }) => name), ...except]);
  skills.push(
    ...[...successors.values()].filter((name) => name !== undefined).filter((name) => !covered.has(name)),
  );
  return { choice, successors, news: [...news] };
}
