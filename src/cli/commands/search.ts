import { InvalidArgumentError, type Command } from 'commander';
import { SkillsiteError } from '../../model/errors.ts';
import { printable, truncate } from '../../model/text.ts';
import { publishedLibrary } from '../../library/published/published-library.ts';
import { meaningFor } from '../../search/meaning/meaning.ts';
import { createRanker, searchByMeaning, type SearchHit } from '../../search/ranker.ts';
import { highlight } from '../../search/words.ts';
import { searchIndexOf } from '../../site/skill-terms.ts';
import { cachedLibrary } from '../cached-library.ts';
import { addInstalledOptions, installedFor, type InstalledFlags } from '../installed-option.ts';
import { examples, formatOption, libraryOption } from '../options.ts';
import { colorsFor, print, printJson, tell } from '../output.ts';
import { fromSource } from '../../publish/lookup.ts';

interface Options extends InstalledFlags {
  format: 'text' | 'json';
  limit: number;
  source?: string;
}

export function define(command: Command): void {
  addInstalledOptions(command, 'source')
    .description("Find skills by a task, a keyword or a name, ranked as in the site's search box.")
    .argument('<query...>', 'what to look for')
    .addOption(libraryOption())
    .option('--source <name>', 'only the skills of this source')
    .option('--limit <count>', 'how many skills to show at most', parseCount, 10)
    .addOption(formatOption('text', 'json'))
    .addHelpText('after', examples('search "my skill never loads"', 'search tdd --limit 3 --format json'))
    .action(search);
}

async function search(words: string[], options: Options): Promise<void> {
  const query = words.join(' ');
  if (!query.trim()) {
    throw new SkillsiteError(
      'The query is empty.',
      'Give some words, or run `skillsite list` to see every skill.',
    );
  }
  const library = options.installed
    ? (await installedFor(options)).loaded
    : publishedLibrary(await cachedLibrary(options.library));
  const { skills } = library;
  const wanted = options.source === undefined ? skills : skills.filter(fromSource(library, options.source));
  const bySlug = new Map(wanted.map((skill) => [skill.slug, skill]));
  const closeness = await meaningFor(library, options.library)?.(skills);
  const limit = wanted === skills ? options.limit : skills.length;
  const hits = (await searchByMeaning(createRanker(searchIndexOf(library)), closeness, query, { limit }))
    .filter(({ slug }) => bySlug.has(slug))
    .slice(0, options.limit);

  if (options.format === 'json') {
    const results = hits.map(({ slug, name, score, words }) => {
      const skill = bySlug.get(slug);
      return {
        name,
        path: skill?.path,
        plugins: skill?.plugins,
        source: skill?.vendored?.source.name ?? null,
        score,
        description: skill?.description,
        words,
      };
    });
    printJson({ version: 1, results });
  } else if (hits.length > 0) print(hits.map(describe).join('\n\n'));
  else tell(`No skill matches "${truncate(query, 80)}". Try other words, or run \`skillsite list\`.`);
}

function describe(hit: SearchHit): string {
  const colors = colorsFor(process.stdout);
  const description = highlight(hit.description, hit.words)
    .map(({ text, matched }) => (matched ? colors.cyan(printable(text)) : printable(text)))
    .join('');
  return `${colors.bold(printable(hit.label ?? hit.name))}\n  ${description}`.trimEnd();
}

function parseCount(typed: string): number {
  if (!/^[1-9]\d*$/.test(typed)) throw new InvalidArgumentError('Give a whole number from 1 up.');
  return Number(typed);
}
