import type { Finding } from '../model/finding.ts';
import type { Library } from '../model/library.ts';
import type { Skill } from '../model/skill.ts';
import { perSkill } from './per-skill.ts';

/** `names` is set when a rule looked at the other skills, as it does to suggest a name. */
const bySettings = perSkill(() => new Map<string, { findings: Finding[]; names?: string }>());

/** Makes `check` run only on a skill that changed, or whose findings depend on a list of skills that changed. */
export function remembering(
  library: Library,
  settings: string,
  check: (skill: Skill, library: Library) => Finding[],
): (skill: Skill) => Finding[] {
  const names = library.skills.map(({ name, path }) => `${name}\0${path}`).join('\0');
  let looks = 0;
  const watched = {
    ...library,
    get skills() {
      looks++;
      return library.skills;
    },
  };
  return (skill) => {
    const known = bySettings(skill).get(settings);
    if (known && (known.names ?? names) === names) return known.findings;
    const before = looks;
    const findings = check(skill, watched);
    bySettings(skill).set(settings, { findings, names: looks > before ? names : undefined });
    return findings;
  };
}
