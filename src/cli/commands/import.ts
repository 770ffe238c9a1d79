import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { placeForSkill, writeSkill } from '../../authoring/add-skill.ts';
import { skillMarkdown } from '../../authoring/import/skill-markdown.ts';
import { readTomlSkill } from '../../authoring/import/toml-skill.ts';
import { pluginForSkill } from '../../authoring/plugin-home.ts';
import { requiredFields } from '../../authoring/required-fields.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { limits } from '../../model/limits.ts';
import { isValidName, toValidName } from '../../model/skill-name.ts';
import { formatBytes, printable } from '../../model/text.ts';
import { cachedLibrary } from '../cached-library.ts';
import { examples, libraryOption, type LibraryOption } from '../options.ts';
import { print, tell } from '../output.ts';

interface Options extends LibraryOption {
  name?: string;
  plugin?: string;
}

const RENAME = 'Import it under another name with --name <name>.';

export function define(command: Command): void {
  command
    .description('Turn a TOML skill into a folder with a SKILL.md. Overwrites nothing.')
    .argument('<file...>', 'the TOML skills')
    .addOption(libraryOption())
    .option('--name <name>', 'a name to use in place of the one in the file')
    .option('--plugin <name>', 'the plugin to put them in, where the library has several')
    .addHelpText('after', examples('import create-mapping.toml', 'import old/*.toml --library team-skills'))
    .action(importSkills);
}

async function importSkills(
  files: string[],
  { library: top = '.', name: given, plugin: typed }: Options,
): Promise<void> {
  if (given !== undefined && !isValidName(given)) {
    throw new SkillsiteError(`"${given}" is not a valid name.`, `Try --name ${toValidName(given)}.`);
  }
  const library = await cachedLibrary(top, { allowEmpty: true, lazy: true });
  const plugin = typed === undefined ? undefined : pluginForSkill(library, typed);
  const taken = new Map<string, string>();
  // Every file is checked before any is written, so a failed run can simply be repeated.
  const imports = files.map((file) => {
    const skill = readTomlSkill(file, readSmallFile(file));
    const name = given ?? toValidName(skill.name ?? nameOfFile(file));
    if (taken.has(name)) {
      throw new SkillsiteError(`${taken.get(name)} and ${file} would both be named "${name}".`, RENAME);
    }
    taken.set(name, file);
    const folder = join(top, placeForSkill(library, top, name, RENAME, plugin));
    return {
      file,
      name,
      folder,
      warnings: skill.warnings,
      ...skillMarkdown(skill, name, library.config, requiredFields(library)),
    };
  });

  for (const { file, name, folder, warnings, text, unwritten } of imports) {
    writeSkill(folder, text);
    print(printable(join(folder, 'SKILL.md')));
    for (const warning of warnings) tell(`warning: ${file}: ${warning}`);
    if (library.skills.some((skill) => skill.name === name && skill.layer === 'base'))
      tell(`It overrides the vendored "${name}".`);
    if (unwritten.length > 0) tell(`Left to write, each marked TODO: ${unwritten.join(', ')}.`);
  }
}

function readSmallFile(file: string): Uint8Array {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) {
    throw new SkillsiteError(`There is no file ${resolve(file)}.`, 'Give the path of a .toml file.');
  }
  if (stats.size > limits.markdownBytes) {
    const message = `${file} is larger than ${formatBytes(limits.markdownBytes)}, the limit for a SKILL.md.`;
    throw new SkillsiteError(message, 'Move the bulk of it into other files.');
  }
  return readFileSync(file);
}

function nameOfFile(file: string): string {
  const stem = basename(file).replace(/\.toml$/i, '');
  return stem.toLowerCase() === 'skill' ? basename(dirname(resolve(file))) : stem;
}
