import { join } from 'node:path';
import type { Command } from 'commander';
import { placeForSkill, writeSkill } from '../../authoring/add-skill.ts';
import { skillMarkdown } from '../../authoring/import/skill-markdown.ts';
import { pluginForSkill } from '../../authoring/plugin-home.ts';
import { requiredFields } from '../../authoring/required-fields.ts';
import { libraryAround, pluginAround } from '../../authoring/surroundings.ts';
import { sectionNamer } from '../../library/read/sections.ts';
import type { Config } from '../../model/config.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { isValidName, LONGEST_NAME, toValidName } from '../../model/skill-name.ts';
import { printable } from '../../model/text.ts';
import { cachedLibrary } from '../cached-library.ts';
import { examples, libraryOption, type LibraryOption } from '../options.ts';
import { print, tell } from '../output.ts';

interface Options extends LibraryOption {
  description?: string;
  plugin?: string;
}

const STEPS = ['TODO: Give the first step, with the command to run.', 'TODO: Give the next step.'];

export function define(command: Command): void {
  command
    .description('Start a skill beside the existing ones. Overwrites nothing.')
    .argument('<name>', 'lower-case words joined by hyphens')
    .addOption(libraryOption())
    .option('--description <text>', 'what the skill does, and when to use it')
    .option('--plugin <name>', 'the plugin to put it in, where the library has several')
    .addHelpText('after', examples('new rotate-api-keys', 'new rotate-api-keys --plugin security'))
    .action(run);
}

async function run(
  name: string,
  { library: top = libraryAround('.'), description, plugin: typed }: Options,
): Promise<void> {
  if (!isValidName(name)) {
    throw new SkillsiteError(
      `"${name}" is not a valid name: use at most ${LONGEST_NAME} lower-case letters and digits, with single hyphens between words.`,
      `Try: skillsite new ${toValidName(name)}`,
    );
  }
  const library = await cachedLibrary(top, { allowEmpty: true, lazy: true });
  const plugin = pluginForSkill(library, typed ?? pluginAround(library, top));
  const place = placeForSkill(library, top, name, 'Choose another name.', plugin);
  const folder = join(top, place);
  const outline = {
    description: description?.trim() || undefined,
    steps: hasSteps(library.config) ? STEPS : [],
    metadata: new Map(),
    tools: { required: [], optional: [] },
    examples: [],
    rest: '',
    warnings: [],
  };
  writeSkill(folder, skillMarkdown(outline, name, library.config, requiredFields(library)).text);
  print(printable(join(folder, 'SKILL.md')));
  if (library.skills.some((skill) => skill.name === name && skill.layer === 'base'))
    tell(`It overrides the vendored "${name}".`);
  if (plugin) await tellIfLeftOut(top, plugin.name, place);
  tell(`Replace each TODO, then run: skillsite validate ${folder}`);
}

/** A skeleton of the library's own may have no place for numbered steps. */
function hasSteps({ preset, skeleton }: Config): boolean {
  return preset === 'spec' || skeleton.sections.includes(sectionNamer(skeleton)('Procedure') ?? 'Procedure');
}

/** A plugin that lists its skills one by one does not get the new one by itself. */
async function tellIfLeftOut(top: string, name: string, place: string): Promise<void> {
  const { plugins } = await cachedLibrary(top, { allowEmpty: true, lazy: true });
  const plugin = plugins.find((plugin) => plugin.name === name);
  if (!plugin || Object.values(plugin.skillFolders).includes(place)) return;
  const files = [...new Set(plugin.declarations.map(({ location }) => location))].join(' or ');
  tell(printable(`The plugin "${name}" lists its skills. Add this one to its "skills" in ${files}.`));
}
