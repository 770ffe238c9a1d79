import { setImmediate } from 'node:timers/promises';
import type { Skill } from '../../model/skill.ts';
import { groupOf, type SkillPlace } from '../discover/discovery.ts';
import { readSkill, type SkillReading } from './read-skill.ts';

const BATCH = 64;

/** Reads the skills under one root, and joins nested ones to their parents. */
export async function readLayer(places: SkillPlace[], root: string, reading: SkillReading): Promise<Skill[]> {
  const read: Skill[] = [];
  for (let start = 0; start < places.length; start += BATCH) {
    read.push(
      ...(await Promise.all(places.slice(start, start + BATCH).map((place) => readSkill(place, reading)))),
    );
    // The parser's buffers are freed only when the event loop turns.
    await setImmediate();
  }
  const byPath = new Map(read.map((skill) => [skill.path, skill]));
  for (const place of places) {
    const skill = byPath.get(place.path);
    if (!skill) continue;
    skill.group = groupOf(place.path, root);
    skill.parent = byPath.get(place.parent ?? '');
    skill.parent?.children.push(skill);
  }
  return read.filter((skill) => !skill.oneFile || isMeantAsSkill(skill));
}

/** A file that cannot be read may have a description, so it is reported rather than dropped. */
function isMeantAsSkill({ entry: { document } }: Skill): boolean {
  const { text, frontmatter, problem } = document;
  if (frontmatter.fields.has('description') || (problem && text === '')) return true;
  const isBroken = problem ?? frontmatter.problems.find(({ kind }) => kind !== 'missing');
  return isBroken !== undefined && /^\s*description\s*[:=]/m.test(text.slice(0, 2000));
}
