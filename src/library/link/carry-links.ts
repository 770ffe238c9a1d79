import type { Link, Skill, SkillFile } from '../../model/skill.ts';

type Placed = { layout: object; layers: Skill[][]; skills: Skill[]; standIns: Map<Skill, Skill> };

/**
 * Gives each skill whose documents are unchanged the links that it had, pointing into the new graph, and
 * returns those skills. That holds only while every name and file is where it was, as after a plain save.
 */
export function carryLinks(before: Placed, after: Placed): Set<Skill> | undefined {
  const successors = successorsOf(before, after);
  if (!successors) return undefined;
  const { skills, files } = successors;
  function carry(link: Link): Link {
    const { target } = link;
    if (!('skill' in target)) return link;
    const skill = skills.get(target.skill) ?? target.skill;
    const moved =
      target.kind === 'file'
        ? { ...target, skill, file: files.get(target.file) ?? target.file }
        : { ...target, skill };
    return { ...link, target: moved };
  }

  const carried = new Set<Skill>();
  for (const earlier of before.skills) {
    const skill = skills.get(earlier);
    if (!skill || skill.files.some((file, index) => file.document !== earlier.files[index]?.document))
      continue;
    for (const [index, file] of skill.files.entries())
      file.links = earlier.files[index]?.links.map(carry) ?? [];
    carried.add(skill);
  }
  return carried;
}

/** From each skill and file to the one in its place, or undefined where a link might now lead elsewhere. */
function successorsOf(before: Placed, after: Placed) {
  const [earlier, later] = [before.layers.flat(), after.layers.flat()];
  if (before.layout !== after.layout || earlier.length !== later.length) return undefined;
  const skills = new Map<Skill, Skill>();
  const files = new Map<SkillFile, SkillFile>();
  for (const [index, skill] of later.entries()) {
    const old = earlier[index];
    if (old?.path !== skill.path || old.name !== skill.name || old.files.length !== skill.files.length)
      return undefined;
    if (before.standIns.get(old)?.path !== after.standIns.get(skill)?.path) return undefined;
    skills.set(old, skill);
    for (const [position, file] of skill.files.entries()) {
      const oldFile = old.files[position];
      if (oldFile?.location !== file.location) return undefined;
      files.set(oldFile, file);
    }
  }
  const isSameOrder = before.skills.every((old, index) => skills.get(old) === after.skills[index]);
  return isSameOrder && before.skills.length === after.skills.length ? { skills, files } : undefined;
}
