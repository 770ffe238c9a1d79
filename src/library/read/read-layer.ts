import { setImmediate } from 'node:timers/promises';
import type { Skill } from '../../model/skill.ts';
import { groupOf, type SkillPlace } from '../discover/discovery.ts';
import { isSkill } from '../discover/identify.ts';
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
  return read.filter((skill) => isSkill(skill, skill.entry.document));
}
