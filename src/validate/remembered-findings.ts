import { keyOf, perSkill } from '../library/link/skill-key.ts';
import type { Finding } from '../model/finding.ts';
import { sha256 } from '../model/hashes.ts';
import { once, oncePer } from '../model/lazy.ts';
import type { Library } from '../model/library.ts';
import type { LinkTarget, Skill, SkillFile, UpstreamSource } from '../model/skill.ts';

const DERIVED = { entry: 0, files: 0, received: 0, sections: 0, parent: 0, children: 0, relations: 0 };
const hashOfSource = oncePer((source: UpstreamSource) => sha256(JSON.stringify(source)));
const fileOf = (file: SkillFile) => ({ ...file, document: 0, text: 0, links: 0 });

/** Covers the skill, where its links lead, and the files that they lead to. */
const hashOfSkill = perSkill((skill) => {
  const targetOf = (target: LinkTarget) =>
    'skill' in target
      ? { ...target, skill: fileOf(target.skill.entry), file: 'file' in target && fileOf(target.file) }
      : target;
  const { vendored, overrides, received } = skill;
  return sha256(
    JSON.stringify([
      { ...skill, ...DERIVED, overrides: overrides.map(({ path }) => path), vendored: 0 },
      vendored && { ...vendored, source: hashOfSource(vendored.source) },
      received.map((file) => [
        fileOf(file),
        file.links.map(({ start, target }) => [start, targetOf(target)]),
      ]),
    ]),
  );
});

/**
 * Makes `check` run only on a skill that changed. What it finds after a look at the other skills, as when it suggests
 * a name, holds only while they have the same names. After a look at more of the library than that, nothing is kept.
 */
export function remembering(
  library: Library,
  settings: string,
  check: (skill: Skill, library: Library) => Finding[],
): (skill: Skill) => Finding[] {
  const standard = sha256(settings + JSON.stringify(library.config));
  const names = once(() => sha256(library.skills.map(({ name, path }) => `${name}\0${path}`).join('\0')));
  const seen = new Set<PropertyKey>();
  const watched = new Proxy(library, { get: (_, key) => (seen.add(key), Reflect.get(library, key)) });

  return (skill) => {
    if (!keyOf(skill)) return check(skill, library);
    const run = once(() => {
      seen.clear();
      const findings = check(skill, watched);
      return { findings, looks: [...seen].filter((key) => key !== 'config' && key !== 'remember') };
    });
    for (const allowed of [[], ['skills']] as PropertyKey[][]) {
      const key = allowed.length > 0 ? names() : '';
      const known = library.remember(['findings', standard, hashOfSkill(skill), key], () =>
        run().looks.every((look) => allowed.includes(look)) ? run().findings : null,
      );
      if (known) return known;
    }
    return run().findings;
  };
}
