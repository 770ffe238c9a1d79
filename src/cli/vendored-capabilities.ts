import { inspectPlugin, inspectSkill } from '../capabilities/inspect.ts';
import { inspectionInBrief } from '../capabilities/report.ts';
import { onlyInstructs } from '../capabilities/summary.ts';
import { STATIC_READING } from '../model/capability.ts';
import { SkillsiteError } from '../model/errors.ts';
import { formatCount, printable } from '../model/text.ts';
import { cachedLibrary } from './cached-library.ts';
import { print, tell } from './output.ts';
import { unitOf } from '../pins/layout.ts';
import { clashesIn } from '../vendoring/clashes.ts';

/** Says what the skills and plugins that were just vendored into these folders can do, and which names they share. */
export async function printVendored(folder: string | undefined, added: string[]): Promise<void> {
  const library = await cachedLibrary(folder, { lazy: true }).catch((error: unknown) => {
    if (!(error instanceof SkillsiteError)) throw error;
    tell(`warning: The new skills were not inspected, since the library cannot be read.\n  ${error.message}`);
  });
  if (!library) return;
  const isAdded = (location: string) => added.includes(unitOf(location));
  for (const { text, folders } of clashesIn(library)) if (folders.some(isAdded)) tell(text);
  const inspected = [
    ...library.plugins
      .filter(({ root = '' }) => isAdded(root))
      .map((plugin) => ({ name: plugin.name, inspection: inspectPlugin(library, plugin) })),
    ...library.skills
      .flatMap((skill) => [skill, ...skill.overrides])
      .filter(({ path, pluginRoot }) => added.includes(path) && pluginRoot === undefined)
      .map((skill) => ({ name: skill.name, inspection: inspectSkill(library, skill) })),
  ];
  const acting = inspected.filter(({ inspection }) => !onlyInstructs(inspection));
  const plain = inspected.length - acting.length;
  print(
    [
      '\nWhat they can do:',
      ...acting.map(
        ({ name, inspection }) =>
          `  - ${printable(name).replaceAll('\n', ' ')}: ${inspectionInBrief(inspection)}`,
      ),
      ...(plain > 0 ? [`  - ${formatCount(plain)} only instruct${plain === 1 ? 's' : ''}.`] : []),
      `${STATIC_READING} "skillsite inspect <name>" shows the lines.`,
    ].join('\n'),
  );
  if (library.approvalsFile && acting.length > 0)
    tell('After you review a skill, run: skillsite approve <name>');
}
