import { sha256 } from '../../model/hashes.ts';
import { QUALIFIER_MARK, unqualified } from '../../model/skill-name.ts';
import type { Skill } from '../../model/skill.ts';
import { slugify } from '../../model/text.ts';

/** In bytes. A file's name may have 255. */
const LONGEST_SLUG = 200;

/**
 * A slug is an install address, so it must never pass from one skill to another. When skills share a name, none has
 * it bare, and each one's slug follows from that skill alone. Internal skills count, since one may have been
 * public, and so does a `retired` slug such as `mail--setup`.
 */
export function assignSlugs(skills: Skill[], retired: string[]): void {
  const wasShared = new Set(retired.filter((slug) => slug !== unqualified(slug)).map(unqualified));
  const isShared = repeatsAmong(skills.map(({ name }) => name));
  for (const skill of skills) {
    const qualifiers = isShared(skill.name) || wasShared.has(skill.name) ? qualifiersOf(skill) : [];
    skill.slug = [...qualifiers, skill.name].join(QUALIFIER_MARK);
  }
  const isTied = repeatsAmong(skills.map(({ slug }) => slug));
  for (const skill of skills) {
    const isTooLong = skill.slug !== skill.name && Buffer.byteLength(skill.slug) > LONGEST_SLUG;
    if (isTied(skill.slug) || isTooLong)
      skill.slug = sha256(skill.path).slice(0, 6) + QUALIFIER_MARK + skill.name;
  }
}

function qualifiersOf({ vendored, plugins: [plugin], group, name, folderName }: Skill): string[] {
  const owners = [vendored?.source.slug, plugin].filter((owner) => owner !== undefined);
  const words = owners.length > 0 ? owners : [folderName === name ? group : folderName];
  return [...new Set(words.map((word) => slugify(word) || 'library'))];
}

function repeatsAmong(words: string[]): (word: string) => boolean {
  const seen = new Set<string>();
  const repeats = new Set(words.filter((word) => seen.size === seen.add(word).size));
  return (word) => repeats.has(word);
}
