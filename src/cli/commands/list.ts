import { resolve } from 'node:path';
import type { Command } from 'commander';
import { hasTag } from '../../library/collections.ts';
import { uniqueNamer } from '../../model/plugin.ts';
import type { Skill } from '../../model/skill.ts';
import { plural, printable, someOf, truncate } from '../../model/text.ts';
import { catalogOf, promptCatalog } from '../../publish/catalog.ts';
import { collectionNamed, fromSource, topicNamed } from '../../publish/lookup.ts';
import { publishedLibrary } from '../../library/published/published-library.ts';
import { cachedLibrary } from '../cached-library.ts';
import { addInstalledOptions, installedFor, type InstalledFlags } from '../installed-option.ts';
import { examples, formatOption, libraryOption } from '../options.ts';
import { colorsFor, print, printJson, tell } from '../output.ts';
import { tellUnvendored } from '../unvendored.ts';

interface Options extends InstalledFlags {
  format: 'text' | 'json' | 'prompt';
  collection?: string;
  source?: string;
  tag?: string;
  topic?: string;
  internal?: boolean;
}

const WIDEST_NAME_COLUMN = 40;
const NARROWEST_DESCRIPTION = 20;

export function define(command: Command): void {
  addInstalledOptions(command, 'collection', 'source')
    .description("List the library's skills, for a person, a program or a system prompt.")
    .addOption(libraryOption())
    .addOption(formatOption('text', 'json', 'prompt'))
    .option('--collection <name>', 'only the skills of this collection')
    .option('--source <name>', 'only the skills of this source')
    .option('--tag <tag>', 'only the skills with this tag')
    .option('--topic <topic>', 'only the skills of this topic')
    .option('--internal', 'include internal skills')
    .addHelpText(
      'after',
      examples(
        'list',
        'list --topic testing',
        'list --installed',
        'list --format prompt --collection front-end',
      ),
    )
    .action(list);
}

async function list(options: Options): Promise<void> {
  const { library: folder = '.', format, collection, source, tag, topic, internal } = options;
  const installed = options.installed ? await installedFor(options, format !== 'json') : undefined;
  const whole = installed?.library ?? (await cachedLibrary(folder));
  const library = internal || installed ? whole : publishedLibrary(whole);
  let skills = collection === undefined ? library.skills : collectionNamed(library, collection).skills;
  if (source !== undefined) skills = skills.filter(fromSource(library, source));
  if (tag !== undefined) skills = skills.filter(hasTag(tag));
  if (topic !== undefined) {
    const members = new Set(topicNamed(library, topic).skills);
    skills = skills.filter((skill) => members.has(skill));
  }

  if (installed) return (await import('./list-installed.ts')).printInstalled(installed, skills, format);
  if (format === 'json') printJson(catalogOf(library, skills));
  else if (format === 'prompt') {
    print(printable(promptCatalog(skills, (skill) => resolve(folder, skill.entry.location))));
  } else {
    if (skills.length > 0) print(table(skills, uniqueNamer(whole.skills)));
    const hidden = library === whole ? 0 : whole.skills.filter((skill) => skill.internal).length;
    const note = hidden > 0 ? ` Add --internal to see ${plural(hidden, 'internal skill')} too.` : '';
    tell(`${plural(skills.length, 'skill')}.${note}`);
  }
  const keys = library === whole ? [] : publishedLibrary(whole).leftOut().keys;
  for (const { entry } of whole.skills.filter(({ entry }) => keys.includes(entry.location)))
    tell(`warning: ${printable(entry.location)} holds a real-looking key, so its skill is left out.`);
  const listed = new Set(skills.map(({ path }) => path));
  const copies = whole.facts.filter(({ kind, skill }) => kind === 'copy' && listed.has(skill?.path ?? ''));
  if (copies.length > 0) {
    const places = someOf(copies.map(({ location }) => location));
    tell(
      `Identical skills are listed once, which leaves out ${plural(copies.length, 'copy', 'copies')}: ${places}.`,
    );
  }
  tellUnvendored(whole);
}

/** One line a skill. Only a terminal has descriptions cut to fit, so that `grep` sees them whole. */
function table(skills: Skill[], nameOf: (skill: Skill) => string): string {
  const { bold, dim } = colorsFor(process.stdout);
  const longest = skills.reduce((most, skill) => Math.max(most, nameOf(skill).length), 0);
  const columns = process.stdout.columns || Infinity;
  const lines = skills.map((skill) => {
    const name = printable(nameOf(skill)).padEnd(Math.min(longest, WIDEST_NAME_COLUMN));
    const marks = [
      skill.vendored?.source.slug,
      skill.userOnly && 'user only',
      skill.internal && 'internal',
      skill.deprecation && 'deprecated',
    ]
      .map((mark) => (mark ? `[${mark}] ` : ''))
      .join('');
    const room = Math.max(NARROWEST_DESCRIPTION, columns - name.length - marks.length - 2);
    return `${bold(name)}  ${dim(marks)}${printable(truncate(skill.description, room))}`.trimEnd();
  });
  return lines.join('\n');
}
