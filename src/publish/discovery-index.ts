import { posix } from 'node:path';
import { sha256 } from '../model/hashes.ts';
import { QUALIFIER_MARK } from '../model/skill-name.ts';
import type { Skill } from '../model/skill.ts';
import { bundledFiles } from '../library/published/bundle.ts';
import { isInert } from './inert.ts';
import { clientLimits, isClientName, isInstallable } from './installable.ts';
import { packSkill } from './packed-skill.ts';
import type { PublishedLibrary } from '../library/published/published-library.ts';
import { encodePath } from './addresses.ts';

export const DISCOVERY_SCHEMA = 'https://schemas.agentskills.io/discovery/0.2.0/schema.json';

/** The 0.2.0 index to serve at `path`. Its URLs are relative, so it works under any base path. */
export function discoveryIndex(path: string, library: PublishedLibrary, skills: Skill[]) {
  const toTop = '../'.repeat(posix.dirname(path).split('/').length);
  // Under its own name, its siblings' links to it hold once it is installed.
  const isOnlyOne = ({ name }: Skill) =>
    skills !== library.skills && skills.filter((other) => other.name === name).length === 1;
  const entries = skills.filter(isInstallable).map((skill) => {
    const { artifact } = packSkill(library, skill);
    return {
      name: skill.slug === skill.name || isOnlyOne(skill) ? skill.name : indexName(skill, library),
      description: indexDescription(skill),
      type: artifact.type,
      url: toTop + encodePath(artifact.path),
      digest: artifact.digest,
    };
  });
  return { $schema: DISCOVERY_SCHEMA, skills: entries };
}

/** What an index of several skills calls one. The client takes only a valid name, so `mail--setup` becomes `mail-setup`. */
export function indexName({ name, slug }: Skill, { skills }: PublishedLibrary): string {
  if (slug === name) return name;
  const plain = (each: string) => each.replaceAll(QUALIFIER_MARK, '-');
  const isTaken = skills.some((other) => other.slug !== slug && plain(other.slug) === plain(slug));
  if (isClientName(plain(slug)) && !isTaken) return plain(slug);
  return `${name.slice(0, 56).replace(/-$/, '')}-${sha256(slug).slice(0, 6)}`;
}

/** The 0.1.0 index, whose files lie loose beside it. */
export function legacyIndex(library: PublishedLibrary, skills: Skill[]) {
  return {
    skills: skills.map((skill) => ({
      name: indexName(skill, library),
      description: indexDescription(skill),
      files: bundledFiles(skill).map((file) => file.path),
    })),
  };
}

/**
 * The file that keeps a skill out of the 0.1.0 index. Clients paste its paths into URLs unencoded,
 * and one path with `..` in it voids the whole index.
 */
export function legacyObstacle(skill: Skill): string | undefined {
  return bundledFiles(skill).find(({ path }) => !isInert(path) || /\.\.|[#?%\\\p{Cc}]/u.test(path))?.path;
}

/** The client drops an entry whose description is too long in UTF-16 units. It shows the SKILL.md's own. */
function indexDescription({ description }: Skill): string {
  if (description.length <= clientLimits.descriptionLength) return description;
  return `${description.slice(0, clientLimits.descriptionLength - 1).replace(/\p{Surrogate}$/u, '')}…`;
}
