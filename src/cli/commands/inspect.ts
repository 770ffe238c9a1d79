import type { Command } from 'commander';
import { inspectPlugin, inspectSkill, inspectUnlisted } from '../../capabilities/inspect.ts';
import { inspectionInFull } from '../../capabilities/report.ts';
import { onlyInstructs } from '../../capabilities/summary.ts';
import { STATIC_READING, type Inspection } from '../../model/capability.ts';
import { uniqueNamer } from '../../model/plugin.ts';
import { formatCount, plural } from '../../model/text.ts';
import { cachedLibrary } from '../cached-library.ts';
import { addInstalledOptions, installedFor, type InstalledFlags } from '../installed-option.ts';
import { examples, formatOption, libraryOption } from '../options.ts';
import { colorsFor, print, printJson } from '../output.ts';
import { skillsAndPluginsNamed } from '../skills-and-plugins.ts';
import { tellUnvendored } from '../unvendored.ts';

interface Options extends InstalledFlags {
  format: 'text' | 'json';
}

export function define(command: Command): void {
  addInstalledOptions(command)
    .description('Say what skills and plugins can do, with the lines that show it. Runs nothing.')
    .argument('[names...]', 'skills or plugins (default: all)')
    .addOption(libraryOption())
    .addOption(formatOption('text', 'json'))
    .addHelpText('after', examples('inspect deploy', 'inspect --format json'))
    .action(inspect);
}

async function inspect(names: string[], options: Options): Promise<void> {
  const library = options.installed
    ? (await installedFor(options)).loaded
    : await cachedLibrary(options.library, { lazy: names.length > 0 });
  tellUnvendored(library);
  const chosen = names.length > 0 ? skillsAndPluginsNamed(library, names) : library;
  const nameOf = uniqueNamer(library.skills);
  const skills = chosen.skills.map((skill) => ({
    name: skill.name,
    path: skill.path,
    title: nameOf(skill),
    inspection: inspectSkill(library, skill),
  }));
  for (const unlisted of chosen.unlisted) {
    const [name, inspection] = [`./${unlisted.path}`, inspectUnlisted(library, unlisted)];
    skills.push({ name, path: unlisted.path, title: `${name} (not listed)`, inspection });
  }
  const plugins = chosen.plugins.map((plugin) => ({
    name: plugin.name,
    path: plugin.root ?? null,
    title: `${plugin.name} (plugin)`,
    inspection: inspectPlugin(library, plugin),
  }));
  if (options.format === 'json')
    return printJson({ version: 1, skills: skills.map(asJson), plugins: plugins.map(asJson) });

  const colors = colorsFor(process.stdout);
  const sections = [...skills, ...plugins].map(({ title, inspection }) =>
    inspectionInFull(title, inspection, colors),
  );
  const instructing = skills.filter(({ inspection }) => onlyInstructs(inspection)).length;
  const tally =
    skills.length > 1
      ? `Of ${plural(skills.length, 'skill')}, ${formatCount(instructing)} only instruct${instructing === 1 ? 's' : ''}. `
      : '';
  print([...sections, tally + STATIC_READING].join('\n\n'));
}

function asJson({ name, path, inspection }: { name: string; path: string | null; inspection: Inspection }) {
  return {
    name,
    path,
    uninspected: [...new Set(inspection.uninspected.map(({ location }) => location))],
    capabilities: inspection.capabilities.map(
      ({ kind, subject, detail, context, location, line, quote, plugin }) => {
        return { kind, subject, detail, context, file: location, line, quote, plugin };
      },
    ),
  };
}
