import type { Skill } from '../model/skill.ts';
import { encodePath } from '../publish/addresses.ts';

const SCHEME = 'skill://';

export function skillUri(skill: Skill, path: string): string {
  return SCHEME + encodePath(`${skill.slug}/${path}`);
}

/** The skill's slug and the path within it, however the client encoded them. */
export function parseSkillUri(uri: string): { slug: string; path: string } | undefined {
  if (!uri.startsWith(SCHEME)) return undefined;
  try {
    const [slug = '', ...path] = decodeURIComponent(uri.slice(SCHEME.length)).split('/');
    return { slug, path: path.join('/') };
  } catch {
    return undefined;
  }
}
