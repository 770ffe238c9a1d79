import { keyOf } from '../library/link/skill-key.ts';
import type { Skill } from '../model/skill.ts';

/** Remembers a result for as long as an open library keeps the skill as it is. The result must hold no `Skill`. */
export function perSkill<Result>(compute: (skill: Skill) => Result): (skill: Skill) => Result {
  const known = new WeakMap<object, Result>();
  return (skill) => {
    const key = keyOf(skill) ?? skill;
    let result = known.get(key);
    if (result === undefined) known.set(key, (result = compute(skill)));
    return result;
  };
}
