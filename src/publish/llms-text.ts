import { collectionsOf } from '../library/collections.ts';
import { DEFAULT_TITLE } from '../model/config.ts';
import type { Skill } from '../model/skill.ts';
import { plural, printable } from '../model/text.ts';
import { CATALOG_PATH, collectionAddress, DOWNLOADS_FOLDER, indexPath, rawSkillPath } from './addresses.ts';
import type { PublishedLibrary } from '../library/published/published-library.ts';

/** The llms.txt of a library. `urlOf` turns a path in the site into the address to print. */
export function llmsText(library: PublishedLibrary, urlOf: (path: string) => string): string {
  const { config, skills } = library;
  const item = (title: string, path: string, note: string) =>
    `- [${inline(title)}](${urlOf(path)})${note && `: ${inline(note)}`}`;
  const skillItem = (skill: Skill) => item(skill.name, rawSkillPath(skill), skill.description);
  const section = (title: string, items: string[]) =>
    items.length > 0 ? [`## ${title}`, items.join('\n')] : [];

  const blocks = [
    `# ${inline(config.title ?? DEFAULT_TITLE)}`,
    `> ${inline(config.description ?? `A library of ${plural(skills.length, 'agent skill')}.`)}`,
    "Each skill's link is its SKILL.md. The files that it names lie beside it, at the same relative paths, " +
      `but some kinds, such as HTML and JavaScript, are only in its zip: \`${urlOf(DOWNLOADS_FOLDER)}NAME.zip\`.`,
    ...section('Skills', skills.filter((skill) => !skill.userOnly).map(skillItem)),
    ...section('Skills that only a user starts', skills.filter((skill) => skill.userOnly).map(skillItem)),
    ...section(
      'Collections',
      collectionsOf(library).map((collection) =>
        item(
          collection.title,
          collectionAddress(collection),
          collection.description ?? plural(collection.skills.length, 'skill'),
        ),
      ),
    ),
    ...section('Optional', [
      item('Catalog', CATALOG_PATH, 'Every skill as JSON, with its tags, files and related skills.'),
      item('Discovery index', indexPath(''), 'The archive and digest of each skill, for installers.'),
    ]),
  ];
  return `${blocks.join('\n\n')}\n`;
}

/** Library text on one line, where it can start no link, tag or entry of its own. */
function inline(text: string): string {
  return printable(text.replace(/\s+/g, ' ').trim()).replace(/[\\[\]<]/g, '\\$&');
}
