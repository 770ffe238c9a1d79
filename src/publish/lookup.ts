import { posix } from 'node:path';
import { collectionsOf, type Collection } from '../library/collections.ts';
import { CONFIG_FILE } from '../model/config.ts';
import { SkillsiteError } from '../model/errors.ts';
import type { Library } from '../model/library.ts';
import { sourcesOf, type Skill } from '../model/skill.ts';
import { closest, slugify, someOf, truncate } from '../model/text.ts';
import { topicSlug } from '../search/topics/candidate.ts';
import { topicsOf, type Topic } from '../search/topics/topics.ts';
import { bundledFiles, type BundledFile } from '../library/published/bundle.ts';

const quoted = (text: string) => `"${truncate(text, 200)}"`;

/** The skill's file at `path`. It is looked up in the skill's listing, so no path can lead elsewhere. */
export function fileNamed(skill: Skill, path: string): BundledFile {
  const files = bundledFiles(skill);
  const clean = posix.normalize(path.replaceAll('\\', '/'));
  const file =
    files.find((file) => file.path === path) ??
    files.find((file) => file.path === clean) ??
    files.find((file) => file.location === clean) ??
    linkedFile(skill, files, path);
  if (file) return file;

  const paths = files.map((file) => file.path);
  const inFolder = paths.filter((path) => path.startsWith(posix.join(clean, '/')));
  if (inFolder.length > 0) {
    throw new SkillsiteError(`${quoted(path)} is a folder.`, `It holds ${someOf(inFolder)}.`);
  }
  const meant = closest(clean, paths) ?? paths.find((path) => path.endsWith(`/${clean}`));
  const hint = meant ? `Did you mean "${meant}"?` : `Its files are ${someOf(paths)}.`;
  throw new SkillsiteError(
    `${skill.name} has no file ${quoted(path)}.`,
    clean.startsWith('../')
      ? "A path stays inside its skill. Ask for another skill's file by that skill's name."
      : hint,
  );
}

/** The file that the skill means by a link such as `a%20b.md#part`, which a model passes on as it reads it. */
function linkedFile(skill: Skill, files: BundledFile[], link: string): BundledFile | undefined {
  const links = skill.files.flatMap((file) => file.links);
  const target = links.find(({ value }) => value === link)?.target;
  return files.find(({ location }) => target?.kind === 'file' && location === target.file.location);
}

export function collectionNamed(library: Library, name: string): Collection {
  const collections = collectionsOf(library);
  const collection = collections.find((collection) => collection.name === name);
  if (collection) return collection;
  throw new SkillsiteError(
    `There is no collection named ${quoted(name)}.`,
    collections.length > 0
      ? `The collections are ${someOf(collections.map((collection) => collection.name))}.`
      : `Add it under "collections" in ${CONFIG_FILE}.`,
  );
}

/** Takes a topic's slug, or its name as the site shows it. */
export function topicNamed(library: Library, typed: string): Topic {
  const topics = topicsOf(library);
  const slug = topicSlug(typed);
  const topic =
    topics.find((topic) => topic.slug === slug) ?? topics.find(({ name }) => topicSlug(name) === slug);
  if (topic) return topic;
  const slugs = topics.map((topic) => topic.slug);
  const meant = closest(slug, slugs);
  throw new SkillsiteError(
    `There is no topic named ${quoted(typed)}.`,
    slugs.length > 0
      ? `${meant ? `Did you mean "${meant}"? ` : ''}The topics are ${someOf(slugs)}.`
      : `Give the skills a category or tags, or add it under "topics" in ${CONFIG_FILE}.`,
  );
}

/** Tells whether a skill comes from the named source, or overrides one that does. */
export function fromSource({ upstream }: Library, typed: string): (skill: Skill) => boolean {
  const slugs = upstream.map(({ slug }) => slug);
  if (slugs.includes(slugify(typed)))
    return (skill) => sourcesOf(skill).some(({ slug }) => slug === slugify(typed));
  throw new SkillsiteError(
    `There is no source named ${quoted(typed)}.`,
    slugs.length > 0 ? `The sources are ${someOf(slugs)}.` : 'Add one with `skillsite vendor add <source>`.',
  );
}
