import type { Library } from '../model/library.ts';
import type { Section, Skill } from '../model/skill.ts';

/** The sections that stand for a required one. A Preflight is a procedure too. */
export function sectionsFor(skill: Skill, title: string): Section[] {
  const wanted = title.toLowerCase();
  return skill.sections.filter(({ kind }) => {
    const found = kind?.toLowerCase();
    return found === wanted || (wanted === 'procedure' && found === 'preflight');
  });
}

/** `using` counts the library's own skills that have most of the required sections. */
export function skeletonUse({ skills, config }: Library): {
  using: number;
  total: number;
  plainlyUnused: boolean;
} {
  const { sections } = config.skeleton;
  const own = skills.filter((skill) => skill.layer === 'library');
  const using = own.filter(
    (skill) => sections.filter((title) => sectionsFor(skill, title).length > 0).length > sections.length / 2,
  ).length;
  return { using, total: own.length, plainlyUnused: using < own.length / 4 };
}
