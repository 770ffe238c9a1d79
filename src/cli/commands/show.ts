import type { Command } from 'commander';
import { SkillsiteError } from '../../model/errors.ts';
import { skillOrSuccessor } from '../../model/successor.ts';
import { formatBytes, printable } from '../../model/text.ts';
import { bundledFiles, textOf } from '../../library/published/bundle.ts';
import { fileNamed } from '../../publish/lookup.ts';
import { cachedLibrary } from '../cached-library.ts';
import { examples, libraryOption, type LibraryOption } from '../options.ts';
import { print, tell } from '../output.ts';
import { tellUnvendored } from '../unvendored.ts';

interface Options extends LibraryOption {
  files?: boolean;
  raw?: boolean;
}

export function define(command: Command): void {
  command
    .description("Print a skill's SKILL.md, or another of its files.")
    .argument('<name>', 'the skill, as name or plugin:name')
    .argument('[file]', 'a path within the skill', 'SKILL.md')
    .addOption(libraryOption())
    .option('--files', "list the skill's files instead")
    .option('--raw', 'print the exact bytes, control characters too')
    .addHelpText('after', examples('show deploy', 'show deploy references/rollback.md'))
    .action(show);
}

async function show(name: string, path: string, options: Options): Promise<void> {
  const library = await cachedLibrary(options.library);
  tellUnvendored(library);
  const { skill, notes } = skillOrSuccessor(library, name, 'Run "skillsite list" to see the names.');
  for (const note of notes) tell(printable(note));
  if (options.files) {
    return print(
      bundledFiles(skill)
        .map((file) => printable(file.path).replaceAll('\n', '\\n'))
        .join('\n'),
    );
  }

  const bytes = await library.read(fileNamed(skill, path).location);
  if (options.raw) return void process.stdout.write(bytes);
  const text = textOf(bytes);
  if (text === undefined) {
    throw new SkillsiteError(
      `${path} is not UTF-8 text (${formatBytes(bytes.length)}).`,
      'Add --raw, and send the output to a file.',
    );
  }
  const shown = text.split('\r\n').map(printable).join('\r\n');
  process.stdout.write(shown);
  if (shown !== text) tell('Control characters are spelled out. Add --raw for the exact bytes.');
}
