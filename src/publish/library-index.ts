import { collectionsOf } from '../library/collections.ts';
import { skillsNamedBy } from '../library/published/named-skills.ts';
import type { PublishedLibrary } from '../library/published/published-library.ts';
import { sourcesOf, type Skill } from '../model/skill.ts';
import { encodePath, zipPath } from './addresses.ts';
import { DISCOVERY_SCHEMA } from './discovery-index.ts';
import { isInstallable } from './installable.ts';
import { packSkill } from './packed-skill.ts';

const slugsOf = (skills: Skill[]) => skills.map(({ slug }) => slug);

/** What `skillsite install` reads, so that a site gives it the same library as the repository does. */
export function libraryIndex(library: PublishedLibrary) {
  return {
    $schema: DISCOVERY_SCHEMA,
    version: 1,
    skills: library.skills.map((skill) => {
      const { artifact, zipDigest } = packSkill(library, skill);
      // Every skill has a download, and a bare SKILL.md would lose an executable bit.
      const download = { type: 'archive', path: zipPath(skill), digest: zipDigest };
      const { type, path, digest } = isInstallable(skill) && !skill.entry.executable ? artifact : download;
      const { slug, name, plugins } = skill;
      const sources = sourcesOf(skill).map((source) => source.slug);
      const links = slugsOf(skillsNamedBy(skill));
      return {
        name: slug,
        folder: name,
        type,
        url: `../../${encodePath(path)}`,
        digest,
        plugins,
        links,
        ...(sources.length > 0 && { sources }),
      };
    }),
    collections: collectionsOf(library).map(({ name, skills }) => ({ name, skills: slugsOf(skills) })),
    retired: library.retired.map(({ name, replacedBy, reason }) => ({ name, replacedBy, reason })),
  };
}
