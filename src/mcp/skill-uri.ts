import { QUALIFIER_MARK } from '../model/skill-name.ts';
import type { Skill } from '../model/skill.ts';
import { encodePath } from '../publish/addresses.ts';

const SCHEME = 'skill://';

/** The protocol wants the skill's name last, and allows a prefix, as in `mail/setup`. */
export const uriFolderOf = ({ slug }: Skill) => slug.replaceAll(QUALIFIER_MARK, '/');

export function skillUri(skill: Skill, path: string): string {
  return SCHEME + encodePath(`${uriFolderOf(skill)}/${path}`);
}

/** Each way to read it as a skill's slug and a path within it, the longest slug first, however the client encoded it. */
export function parseSkillUri(uri: string): { slug: string; path: string }[] {
  if (!uri.startsWith(SCHEME)) return [];
  try {
    const parts = decodeURIComponent(uri.slice(SCHEME.length)).split('/');
    return [3, 2, 1].map((count) => ({
      slug: parts.slice(0, count).join(QUALIFIER_MARK),
      path: parts.slice(count).join('/'),
    }));
  } catch {
    return [];
  }
}
