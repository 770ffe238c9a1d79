import type { Config } from '../model/config.ts';
import type { FrontmatterField } from '../model/document.ts';
import type { Skill } from '../model/skill.ts';
import { factOf, fieldOf } from './fields.ts';

export type FieldRule = NonNullable<Config['fields']>[string];

/** A key of the config's `fields` may stand at the top or under `metadata`, unless it starts with `metadata.`. */
export function houseFieldOf(skill: Skill, key: string): FrontmatterField | undefined {
  const [, inner] = /^metadata\.(.+)/.exec(key) ?? [];
  return inner === undefined ? factOf(skill, key) : fieldOf(skill, 'metadata')?.fields?.get(inner);
}
