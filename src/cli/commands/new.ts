import { join } from 'node:path';
import type { Command } from 'commander';
import { placeForSkill, writeSkill } from '../../authoring/add-skill.ts';
import { skillMarkdown } from '../../authoring/import/skill-markdown.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { isValidName, LONGEST_NAME, toValidName } from '../../model/skill-name.ts';
import { printable } from '../../model/text.ts';
import { cachedLibrary } from '../cached-library.ts';
import { examples, libraryOption, type LibraryOption } from '../options.ts';
import { print, tell } from '../output.ts';

interface Options extends LibraryOption {
  description?: string;
}

const STEPS = ['TODO: Give the first step, with the command to run.', 'TODO: Give the next step.'];

export function define(command: Command): void {
  command
    .description('Start a skill beside the existing ones. Overwrites nothing.')
    .argument('<name>', 'lower-case words joined by hyphens')
    .addOption(libraryOption())
    .option('--description <text>', 'what the skill does, and when to use it')
    .addHelpText('after', examples('new rotate-api-keys'))
    .action(run);
}

async function run(name: string, { library: top = '.', description }: Options): Promise<void> {
  if (!isValidName(name)) {
    throw new SkillsiteError(
      `"${name}" is not a valid name: use at most ${LONGEST_NAME} lower-case letters and digits, with single hyphens between words.`,
      `Try: skillsite new ${toValidName(name)}`,
    );
  }
  const library = await cachedLibrary(top, { allowEmpty: true, lazy: true });
  const folder = join(top, placeForSkill(library, top, name, 'Choose another name.'));
  const outline = {
    description: description?.trim() || undefined,
    steps: STEPS,
    metadata: new Map(),
    tools: { required: [], optional: [] },
    examples: [],
    rest: '',
    warnings: [],
  };
  writeSkill(folder, skillMarkdown(outline, name, library.config).text);
  print(printable(join(folder, 'SKILL.md')));
  if (library.skills.some((skill) => skill.name === name)) tell(`It overrides the vendored "${name}".`);
  tell(`Replace each TODO, then run: skillsite validate ${folder}`);
}
